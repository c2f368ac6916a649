"""The `tablee` command. Django is loaded only once the options are known, since settings depend on them."""

import argparse
import io
import os
import sqlite3
import sys
import tempfile
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

import django
from django.core.management import execute_from_command_line
from django.db import Error, connection

from sheets.hosting import environment
from sheets.hosting.listening import listen
from sheets.hosting.problem import Problem

# Django commands that work on the source alone, and so get a throwaway data folder.
_SOURCE_ONLY = {"check", "compilemessages", "makemessages", "makemigrations", "squashmigrations", "help"}


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    os.environ["DJANGO_SETTINGS_MODULE"] = "sheets.settings"
    try:
        if arguments and arguments[0] == "manage":
            _manage(arguments[1:])
        else:
            options = make_parser().parse_args(arguments or ["--help"])
            options.run(options)
    except Problem as problem:
        sys.exit(f"tablee: {problem}")
    except (Error, sqlite3.Error) as error:
        sys.exit(f"tablee: Cannot use the database: {str(error).strip().splitlines()[0]}")
    except OSError as error:
        sys.exit(f"tablee: {error.filename2 or error.filename or 'Cannot go on'}: {error.strerror or error}.")
    except KeyboardInterrupt:
        sys.exit(130)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tablee", description="Character sheets and a live table.")
    parser.add_argument("--version", action="version", version=f"Tablée {version('tablee')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    serve = commands.add_parser("serve", help="run the server")
    serve.add_argument("--host", metavar="H", help="the address to listen on (default: 127.0.0.1)")
    serve.add_argument("--port", metavar="N", help="default: TABLEE_PORT, or 8000; 0 picks a free one")
    serve.add_argument("--lan", action="store_true", help="serve the phones on this network too")
    serve.set_defaults(run=_serve)

    commands.add_parser("demo", help="make a demo campaign and print its links").set_defaults(run=_demo)

    mc_link = commands.add_parser("mc-link", help="print a new personal link for a campaign's MC")
    mc_link.add_argument("campaign", nargs="*", metavar="CAMPAIGN", help="its name, part of it, or its id")
    mc_link.set_defaults(run=_mc_link)

    backup = commands.add_parser("backup", help="save every campaign to one file, even during play")
    backup.add_argument("file", type=Path, metavar="FILE")
    backup.set_defaults(run=_backup)

    restore = commands.add_parser("restore", help="replace every campaign with those of a backup")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.set_defaults(run=_restore)

    commands.add_parser("manage", help="run a Django command, such as: check --deploy")
    return parser


def _serve(options: argparse.Namespace) -> None:
    if options.port is None:
        port = environment.port()
    else:
        port = environment.whole_number("--port", options.port.strip(), 0, 65535)
    host = (options.host or "").strip("[] ") or ("0.0.0.0" if options.lan else "127.0.0.1")
    listener = listen(host, port)
    os.environ["TABLEE_PORT"] = str(listener.getsockname()[1])
    os.environ["_TABLEE_HOST"] = host
    os.environ["_TABLEE_LAN"] = "yes" if options.lan else ""
    django.setup()
    from sheets.hosting.server import serve

    serve(listener)


def _demo(options: argparse.Namespace) -> None:
    _open_database()
    from sheets.hosting import links

    print("\n".join(links.demo_lines()))


def _mc_link(options: argparse.Namespace) -> None:
    _open_database()
    from sheets.hosting import links

    wanted = " ".join(options.campaign).strip()
    found = links.matching(wanted)
    if not found:
        raise Problem(f"No campaign matches {wanted!r}." if wanted else "There is no campaign yet.")
    print("\n".join(map(links.describe, found)), file=sys.stderr)
    if len(found) > 1:
        raise Problem(f"Which campaign? Give its name or its id, as in: tablee mc-link {found[-1].slug}")
    print(links.mc_link(found[0]))


def _backup(options: argparse.Namespace) -> None:
    django.setup()
    from sheets.hosting.backup import back_up

    back_up(options.file.expanduser().resolve())
    print(f"Saved every campaign to {options.file}")


def _restore(options: argparse.Namespace) -> None:
    django.setup()
    from sheets.hosting.restore import restore

    kept = restore(options.file.expanduser())
    print(f"Restored {options.file}" + (f"\nWhat it replaced is kept as {kept}" if kept else ""))


def _open_database() -> None:
    django.setup()
    from sheets.hosting import locks, schema

    with locks.alone():
        # If a running server has lost its file, an empty one must not take its place.
        connection.settings_dict["MUST_EXIST"] = locks.is_served()
        schema.upgrade()


def _manage(arguments: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        if not arguments or arguments[0] in _SOURCE_ONLY:
            os.environ["TABLEE_DATA"] = scratch
        execute_from_command_line(["manage.py", *arguments])
