"""The `tablee` command. Django is loaded only once the options are known, since settings depend on them."""

import argparse
import gc
import io
import os
import socket
import sqlite3
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path

import django
from django.core.management import execute_from_command_line
from django.db import Error, connection

from sheets.hosting import environment, folder, locks, opening, running
from sheets.hosting.listening import EVERYWHERE, TUNNELLED_HOSTS, listen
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

    opener = commands.add_parser("open", help="start the server, or find it, and open the host's page")
    opener.add_argument("--port", metavar="N", help="if it has to start it (default: TABLEE_PORT, or 8000)")
    opener.add_argument("--no-browser", action="store_true", help="only print the host's link")
    opener.set_defaults(run=_open)

    serve = commands.add_parser("serve", help="run the server")
    serve.add_argument("--host", metavar="H", help="the address to listen on (default: 127.0.0.1)")
    serve.add_argument("--port", metavar="N", help="default: TABLEE_PORT, or 8000; 0 picks a free one")
    serve.add_argument("--lan", action="store_true", help="serve the phones on this network too")
    serve.add_argument(
        "--share", action="store_true", help="serve remote players, by Tailscale or cloudflared"
    )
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
    host = (options.host or "").strip("[] ") or ("0.0.0.0" if options.lan else "127.0.0.1")
    listener = listen(host, _port(options))
    if options.share:
        _check_sharing(listener)
    os.environ["_TABLEE_LAN"] = "yes" if options.lan else ""
    here = _set_up(listener, host)
    from sheets.hosting.server import serve

    with running.noted(environment.data_folder(), here):
        # A service's output is a log, which must not hold the secret.
        in_terminal = bool(sys.stdout and sys.stdout.isatty())
        serve(listener, here, show_link=in_terminal, browse=False, share=options.share)


def _check_sharing(listener: socket.socket) -> None:
    if environment.public_url():
        raise Problem("--share finds its own address. Unset TABLEE_PUBLIC_URL, or leave --share out.")
    if listener.getsockname()[0] not in TUNNELLED_HOSTS:
        raise Problem("--share needs the server on 127.0.0.1. Leave --host out, or use --lan.")


def _open(options: argparse.Namespace) -> None:
    port, data = _port(options), environment.data_folder()
    folder.secret_key(data)
    with ExitStack() as until_stopped:
        with running.starting(data):
            if not (found := running.find(data)):
                listener = _listen_alone(port, data)
                here = _set_up(listener, "127.0.0.1")
                until_stopped.enter_context(running.noted(data, here))
        if not found:
            from sheets.hosting.server import serve

            serve(listener, here, show_link=True, browse=not options.no_browser)
    print(f"Tablée is already running at {found}", *opening.lines(found), sep="\n", flush=True)
    if not options.no_browser:
        opening.browse(found)


def _port(options: argparse.Namespace) -> int:
    if options.port is None:
        return environment.port()
    return environment.whole_number("--port", options.port.strip(), 0, 65535)


def _listen_alone(port: int, data: Path) -> socket.socket:
    if locks.is_served(data):
        raise Problem("An older Tablée is running on this data folder. Stop it, then run this again.")
    try:
        return listen("127.0.0.1", port)
    except Problem as problem:
        other = port + 1 if 1024 <= port < 65535 else environment.DEFAULT_PORT
        raise Problem(f"{problem} For example: tablee open --port {other}") from None


def _set_up(listener: socket.socket, host: str) -> str:
    """Load Django for this listener, and give the address by which this machine reaches it."""
    bound, port = listener.getsockname()[:2]
    os.environ["TABLEE_PORT"] = str(port)
    os.environ["_TABLEE_HOST"] = host
    # Loading makes many objects that stay, and a tap thousands that go by themselves.
    gc.set_threshold(10_000)
    django.setup()
    from sheets.hosting import addresses

    return addresses.url("127.0.0.1" if bound in EVERYWHERE else bound, port)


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
    from sheets.hosting import schema

    with locks.alone():
        # If a running server has lost its file, an empty one must not take its place.
        connection.settings_dict["MUST_EXIST"] = locks.is_served()
        schema.upgrade()


def _manage(arguments: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        if not arguments or arguments[0] in _SOURCE_ONLY:
            os.environ["TABLEE_DATA"] = scratch
        execute_from_command_line(["manage.py", *arguments])
