"""The static files as `tablee serve` sends them: collected, joined and compressed, in a folder per release.

The sources are native modules, which a browser also runs as they are. They are joined because, gzipped one
by one, a player's come to 53 kB against 35 kB, and their requests double the wait on a slow link.
"""

import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import rjsmin
from django.contrib.staticfiles.management.commands import collectstatic
from django.core.management import call_command
from whitenoise.storage import CompressedStaticFilesStorage

KEPT_RELEASES = 3
SCRIPT = "js/main.js"
HTMX = "vendor/htmx/htmx.min.js"
STYLESHEET = "css/all.css"

# Inside a module, htmx's own variable is no longer a global, and the modules that are not joined need it.
_SHARE_HTMX = b";globalThis.htmx=htmx;"

_IMPORT = re.compile(r'^import (?:\{\s+\w+(?:,\s+\w+)*,?\s+\} from )?"\./([\w-]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|function|async function) (\w+))", re.MULTILINE)
_EITHER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def collect(target: Path) -> None:
    """Fill `target`, which is named after the release, all at once or not at all."""
    if not target.is_dir():
        target.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
            draft = Path(scratch, "static")
            command = collectstatic.Command()
            command.storage = JoiningStorage(location=draft)
            call_command(command, interactive=False, verbosity=0)
            draft.rename(target)
    target.touch()
    # Another process may still be serving the release before this one.
    by_age = sorted(target.parent.iterdir(), key=lambda folder: folder.stat().st_mtime, reverse=True)
    for old in by_age[KEPT_RELEASES:]:
        shutil.rmtree(old, ignore_errors=True)


class JoiningStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        static = Path(self.location)
        link_modules(static / SCRIPT)
        joined = {
            SCRIPT: [(static / HTMX).read_bytes(), _SHARE_HTMX, (static / SCRIPT).read_bytes()],
            STYLESHEET: [file.read_bytes() for file in common_stylesheets(static)],
        }
        for name, pieces in joined.items():
            (static / name).write_bytes(b"\n".join(pieces))
        yield from super().post_process(paths | joined, **options)


def common_stylesheets(static: Path) -> list[Path]:
    return [static / "css/tokens.css", static / "css/base.css", *sorted(static.glob("css/components/*.css"))]


def link_modules(entry: Path) -> None:
    """Move into `entry` all that it imports. The other modules of its folder then import from it."""
    scopes: dict[str, str] = {}

    # In the order in which a browser runs them, each in a scope of its own.
    def add(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise ValueError(f"{name} imports itself, through {importers[-1]}")
        if name in scopes:
            return
        source = (entry.parent / name).read_text("utf-8")
        for imported in _IMPORT.findall(source):
            add(imported, (*importers, name))
        names, body = ",".join(_EXPORT.findall(source)), _EXPORT.sub("", _IMPORT.sub("", source))
        if other := _EITHER.search(body):
            raise ValueError(f"{name}: only named imports, constants and functions can be joined: {other[0]}")
        scopes[name] = f"export const{{{names}}}=(()=>{{{body}\nreturn{{{names}}}}})();"

    add(entry.name, ())
    for file in entry.parent.glob("*.js"):
        # A joined module must not run a second time, if a page names it.
        source = f'export * from "./{entry.name}";' if file.name in scopes else file.read_text("utf-8")
        for name in scopes:
            source = source.replace(f'"./{name}"', f'"./{entry.name}"')
        file.write_text(rjsmin.jsmin(source), "utf-8")
    entry.write_text(rjsmin.jsmin("\n".join(scopes.values())), "utf-8")
