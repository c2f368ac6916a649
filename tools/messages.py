"""Keep the catalogues in step with the source: `python -m tools.messages [--check]`.

The source is in French. English is translated in sheets/locale/en/LC_MESSAGES/django.po.
The French catalogue is generated: it only adds the non-breaking spaces of French typography.
"""

import re
import sys
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message, extract, mofile, pofile

ROOT = Path(__file__).resolve().parent.parent
ENGLISH = Path("sheets/locale/en/LC_MESSAGES/django.po")
FRENCH = Path("sheets/locale/fr/LC_MESSAGES/django.mo")
PLURALS = {"en": "n != 1", "fr": "n > 1"}
SOURCES = {"sheets/**/*.py": "python", "templates/**/*.html": "jinja2.ext:babel_extract"}

_KEYWORDS = extract.DEFAULT_KEYWORDS | {"gettext_lazy": None, "gettext_noop": None, "ngettext_lazy": (1, 2)}
_KEYWORDS |= {"pgettext_lazy": _KEYWORDS["pgettext"]}
_JINJA = {"silent": "false", "newstyle_gettext": "true", "trim_blocks": "true", "lstrip_blocks": "true"}
_PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[-+#0]?[\d.]*[sdifr]|\{\w*\}|</?\w+")


class Undated(Catalog):
    """Without dates in its header, the same source always gives the same files."""

    # Babel's own French has a third form, for millions.
    num_plurals = 2

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Language", str(self.locale)),
            ("Content-Type", "text/plain; charset=UTF-8"),
            ("Plural-Forms", f"nplurals=2; plural=({PLURALS[str(self.locale)]});\n"),
        ]


def french(text: str) -> str:
    text = re.sub(r" ([;?!])", "\u202f\\1", text)
    return re.sub(r" ([:»]|%%)", "\u00a0\\1", text).replace("« ", "«\u00a0")


def catalogues(root: Path) -> tuple[Catalog, Catalog]:
    """What the English and French catalogues should now hold, with the translations made so far."""
    stored = pofile.read_po(BytesIO((root / ENGLISH).read_bytes() if (root / ENGLISH).exists() else b""))
    english, generated = (Undated(language, header_comment="", fuzzy=False) for language in ("en", "fr"))
    for pattern, method in SOURCES.items():
        for file in sorted(root.glob(pattern)):
            place = (file.relative_to(root).as_posix(), 0)
            for _line, id, _notes, context in extract.extract_from_file(method, file, _KEYWORDS, (), _JINJA):
                entry = english.add(id, locations=[place], context=context)
                if (old := stored.get(id, context)) and _forms(old.id) == _forms(id):
                    entry.string, entry.user_comments = old.string, old.user_comments
                    entry.flags |= old.flags & {"fuzzy"}
                # Even when it changes nothing: Django's own catalogue must not translate a French word.
                spaced = french(id) if isinstance(id, str) else tuple(map(french, id))
                generated.add(id, spaced, context=context)
    return english, generated


def write(root: Path) -> list[str]:
    """Gives what the translator still has to do."""
    english, generated = catalogues(root)
    for path, content in _files(english, generated).items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content)
    return list(_faults(english))


def check(root: Path) -> list[str]:
    english, generated = catalogues(root)
    stale = [
        f"outdated, run `make messages`: {path}"
        for path, content in _files(english, generated).items()
        if not (root / path).exists() or (root / path).read_bytes() != content
    ]
    return [*_faults(english), *stale]


def _files(english: Catalog, generated: Catalog) -> dict[Path, bytes]:
    files = {path: BytesIO() for path in (ENGLISH, ENGLISH.with_suffix(".mo"), FRENCH)}
    pofile.write_po(files[ENGLISH], english, width=0, include_lineno=False)
    mofile.write_mo(files[ENGLISH.with_suffix(".mo")], english)
    mofile.write_mo(files[FRENCH], generated)
    return {path: file.getvalue() for path, file in files.items()}


def _faults(english: Catalog) -> Iterator[str]:
    for entry in list(english)[1:]:
        if entry.fuzzy:
            yield f"fuzzy: {_forms(entry.id)[0]!r}"
        elif not all(_forms(entry.string or "")):
            yield f"untranslated: {_forms(entry.id)[0]!r}"
        elif not _same_placeholders(entry):
            yield f"mismatched placeholders: {_forms(entry.id)[0]!r}"


def _forms(text: str | Sequence[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)


def _same_placeholders(entry: Message) -> bool:
    source, translated = ([*map(_placeholders, _forms(each or ""))] for each in (entry.id, entry.string))
    one, many = source[0], source[-1]
    # A singular may spell out its number in one language and not in the other.
    return one & many <= translated[0] <= one | many and translated[-1] == many


def _placeholders(text: str) -> set[str]:
    found = set(_PLACEHOLDER.findall(text))
    # A lone % beside a placeholder makes Python's formatting raise.
    if any(each.startswith("%") for each in found) and "%" in _PLACEHOLDER.sub("", text):
        found.add("%")
    return found - {"%%"}


if __name__ == "__main__":
    if sys.argv[1:] == ["--check"]:
        sys.exit("\n".join(check(ROOT)) or 0)
    to_do = write(ROOT)
    print(*to_do, f"{len(to_do)} left to translate or fix in {ENGLISH}", sep="\n")
