"""The `tablee` command. Django is loaded only once the options are known, since settings depend on them."""

import argparse
import io
import os
import sqlite3
import sys
import tempfile
from collections.abc import Sequence
from importlib.metadata import version

import django
from django.core.management import execute_from_command_line
from django.db import Error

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
            options = _parser().parse_args(arguments or ["--help"])
            options.run(options)
    except Problem as problem:
        sys.exit(f"tablee: {problem}")
    except (Error, sqlite3.Error) as error:
        sys.exit(f"tablee: Cannot use the database: {str(error).strip().splitlines()[0]}")
    except OSError as error:
        sys.exit(f"tablee: {error.filename or 'Cannot go on'}: {error.strerror or error}.")
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tablee", description="Character sheets and a live table.")
    parser.add_argument("--version", action="version", version=f"Tablée {version('tablee')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    serve = commands.add_parser("serve", help="run the server")
    serve.add_argument("--host", metavar="H", help="the address to listen on (default: 127.0.0.1)")
    serve.add_argument("--port", metavar="N", help="default: TABLEE_PORT, or 8000; 0 picks a free one")
    serve.add_argument("--lan", action="store_true", help="serve the phones on this network too")
    serve.set_defaults(run=_serve)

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


def _manage(arguments: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        if not arguments or arguments[0] in _SOURCE_ONLY:
            os.environ["TABLEE_DATA"] = scratch
        execute_from_command_line(["manage.py", *arguments])
