"""What every page loads, joined into one script and one stylesheet, since each request costs a round trip."""

import re
from pathlib import Path

import rjsmin
import zopfli.gzip

SCRIPT = "js/main.js"
HTMX = "vendor/htmx/htmx.min.js"
STYLESHEET = "css/all.css"

_IMPORT = re.compile(r'^import (?:\{ \w+(?:, \w+)* \} from )?"\./([\w-]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|function|async function) (\w+))", re.MULTILINE)
_EITHER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def common_stylesheets(static: Path) -> list[Path]:
    return [static / "css/tokens.css", static / "css/base.css", *sorted(static.glob("css/components/*.css"))]


def write_bundles(static: Path) -> None:
    """`static` is a copy of the static files."""
    if not (static / SCRIPT).is_file():
        return
    bundles = {
        SCRIPT: (static / HTMX).read_text("utf-8") + "\n" + join_modules(static / SCRIPT),
        STYLESHEET: "".join(file.read_text("utf-8") for file in common_stylesheets(static)),
    }
    for name, text in bundles.items():
        (static / name).write_bytes(text.encode())
        # Ordinary gzip to a browser, and 3% smaller than zlib's.
        (static / f"{name}.gz").write_bytes(zopfli.gzip.compress(text.encode()))


def minified(script: str) -> str:
    return str(rjsmin.jsmin(script))


def join_modules(entry: Path) -> str:
    """The modules in the order in which a browser runs them, each in a scope of its own."""
    scopes: dict[str, str] = {}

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
        scopes[name] = (
            f"const{{{names}}}=(()=>{{{body}\nreturn{{{names}}}}})();" if names else f"{{{body}\n}}"
        )

    add(entry.name, ())
    return minified("\n".join(scopes.values()))
