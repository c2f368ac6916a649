"""Keep the catalogues in step with the source: `python -m tools.messages [--check]`. Needs GNU gettext.

The source is in French. English is translated in sheets/locale/en/LC_MESSAGES/django.po.
The French catalogue is generated: it only adds the non-breaking spaces of French typography.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parent.parent
PLURALS = {"en": "nplurals=2; plural=(n != 1);", "fr": "nplurals=2; plural=(n > 1);"}

_PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[-+#0]?[\d.]*[sdifr]|\{\w*\}|</?\w+")
_MAKEMESSAGES = """
from django.conf import settings
from django.core.management import execute_from_command_line
settings.configure()
execute_from_command_line("- makemessages -l en -e html,txt,py,md --add-location=file -v0".split())
"""


def french(text: str) -> str:
    text = re.sub(r" ([;?!])", "\u202f\\1", text)
    return re.sub(r" ([:»]|%%)", "\u00a0\\1", text).replace("« ", "«\u00a0")


def extract(root: Path) -> polib.POFile:
    """Every string of the source, found by makemessages in a copy, which it may litter as it likes."""
    with tempfile.TemporaryDirectory() as scratch:
        for folder in ("sheets", "templates"):
            if (root / folder).is_dir():
                ignored = shutil.ignore_patterns("locale", "__pycache__")
                shutil.copytree(root / folder, Path(scratch, folder), ignore=ignored)
        Path(scratch, "locale").mkdir()
        subprocess.run([sys.executable, "-c", _MAKEMESSAGES], cwd=scratch, check=True)
        return polib.pofile(f"{scratch}/locale/en/LC_MESSAGES/django.po")


def catalogues(root: Path) -> dict[str, polib.POFile]:
    """What each catalogue should now hold, with the translations made so far."""
    stored = _path(root, "en", "po")
    known = {_key(each): each for each in polib.pofile(str(stored))} if stored.exists() else {}
    english, generated = _empty("en"), _empty("fr")
    for entry in extract(root):
        if old := known.get(_key(entry)):
            entry.msgstr, entry.msgstr_plural, entry.tcomment = old.msgstr, old.msgstr_plural, old.tcomment
            entry.flags += ["fuzzy"] if old.fuzzy else []
        english.append(entry)
        twin = polib.POEntry(msgctxt=entry.msgctxt, msgid=entry.msgid, msgid_plural=entry.msgid_plural)
        if entry.msgid_plural:
            twin.msgstr_plural = {0: french(entry.msgid), 1: french(entry.msgid_plural)}
        else:
            twin.msgstr = french(entry.msgid)
        # Even when it changes nothing: Django's own catalogue must not get to translate a French word.
        generated.append(twin)
    return {"en": english, "fr": generated}


def write(root: Path) -> list[str]:
    """Gives what the translator still has to do."""
    made = catalogues(root)
    for path, content in _files(root, made).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return list(_faults(made["en"]))


def check(root: Path) -> list[str]:
    made = catalogues(root)
    stale = [
        f"outdated, run `make messages`: {path.relative_to(root)}"
        for path, content in _files(root, made).items()
        if not path.exists() or path.read_bytes() != content
    ]
    return [*_faults(made["en"]), *stale]


def _files(root: Path, made: dict[str, polib.POFile]) -> dict[Path, bytes]:
    files = {_path(root, language, "mo"): each.to_binary() for language, each in made.items()}
    return {_path(root, "en", "po"): str(made["en"]).encode(), **files}


def _faults(english: polib.POFile) -> Iterator[str]:
    for entry in english:
        if entry.fuzzy:
            yield f"fuzzy: {entry.msgid!r}"
        elif not entry.translated():
            yield f"untranslated: {entry.msgid!r}"
        elif not _same_placeholders(entry):
            yield f"mismatched placeholders: {entry.msgid!r}"


def _same_placeholders(entry: polib.POEntry) -> bool:
    if not entry.msgid_plural:
        return _placeholders(entry.msgstr) == _placeholders(entry.msgid)
    one, many = _placeholders(entry.msgid), _placeholders(entry.msgid_plural)
    forms = [_placeholders(entry.msgstr_plural.get(form, "")) for form in (0, 1)]
    # A singular may spell out its number in one language and not in the other.
    return one & many <= forms[0] <= one | many and forms[1] == many


def _placeholders(text: str) -> set[str]:
    found = set(_PLACEHOLDER.findall(text))
    # A lone % beside a placeholder makes Python's formatting raise.
    if any(each.startswith("%") for each in found) and "%" in _PLACEHOLDER.sub("", text):
        found.add("%")
    return found - {"%%"}


def _empty(language: str) -> polib.POFile:
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {
        "Project-Id-Version": "Tablée",
        "Language": language,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": PLURALS[language],
    }
    return catalogue


def _key(entry: polib.POEntry) -> tuple[str | None, str, str]:
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def _path(root: Path, language: str, extension: str) -> Path:
    return root / "sheets" / "locale" / language / "LC_MESSAGES" / f"django.{extension}"


if __name__ == "__main__":
    if not shutil.which("xgettext"):
        sys.exit("This needs GNU gettext: install the gettext package.")
    if sys.argv[1:] == ["--check"]:
        sys.exit("\n".join(check(ROOT)) or 0)
    to_do = write(ROOT)
    print(*to_do, f"{len(to_do)} left to translate or fix in {_path(Path(), 'en', 'po')}", sep="\n")
