"""An archive's envelope, with its sections set aside so that they can be read in any order."""

import io
import json
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.utils.translation import gettext as _

from sheets.archive.faults import BadFile, Wrong, inside, printable
from sheets.archive.scanner import Scanner
from sheets.archive.schema import FORMAT, MOST_RECORDS, VERSION

_ENVELOPE = ("format", "version", "kind")
_MAX_SECTIONS = 30
_MAX_UNKNOWN_RECORDS = 10_000
# To JSON, 2.0 is 2, and some tools write it so.
_DECODER = json.JSONDecoder(parse_float=lambda text: int(n) if (n := float(text)).is_integer() else n)


@dataclass(frozen=True, slots=True)
class Record:
    place: str
    line: int
    data: Any

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            with inside(self.place):
                yield
        except Wrong as wrong:
            raise _fault(self.line, wrong.path, wrong.cause) from None


@dataclass(slots=True)
class _Section:
    line: int
    is_list: bool
    start: int
    count: int = 0


class Document:
    """Sound JSON in a known version of the format. Its records are still to be checked."""

    def __init__(self, spool: IO[bytes]) -> None:
        self.kind = ""
        self._sections: dict[str, _Section] = {}
        # A line per record: its line in the file, a space, its JSON.
        self._spool = spool

    def count(self, name: str) -> int:
        return self._sections[name].count if name in self._sections else 0

    def records(self, name: str) -> Iterator[Record]:
        section = self._sections.get(name)
        if section and not section.is_list:
            raise _fault(section.line, name, _("il faut une liste entre crochets"))
        position = section.start if section else 0
        for index in range(1, self.count(name) + 1):
            record, position = self._record(f"{name}.{index}", position)
            yield record

    def record(self, name: str) -> Record:
        section = self._sections.get(name)
        if section is None:
            raise _fault(1, name, _("ce champ manque"))
        if section.is_list:
            raise _fault(section.line, name, _("il ne faut pas de liste ici"))
        return self._record(name, section.start)[0]

    def has(self, name: str) -> bool:
        return name in self._sections

    def keep(self, content: bytes) -> Callable[[], bytes]:
        """Put bytes on disk. The result reads them back, for as long as the document is open."""
        start, size = self._spool.seek(0, io.SEEK_END), self._spool.write(content)

        def read_back() -> bytes:
            self._spool.seek(start)
            return self._spool.read(size)

        return read_back

    def allow_only(self, names: Collection[str]) -> None:
        for name, section in self._sections.items():
            if name not in names and name not in _ENVELOPE:
                raise _fault(section.line, printable(name), _("ce champ est inconnu"))

    def read(self, scanner: Scanner) -> None:
        if scanner.peek() != "{":
            raise _foreign() if scanner.peek() else BadFile(_("Ce fichier est vide."))
        sign = scanner.take("{")
        while sign != "}":
            if scanner.peek() == "}" and sign == "{":
                raise _foreign()
            self._read_section(scanner)
            sign = scanner.take(",}")
        if scanner.peek():
            raise scanner.unreadable()
        if "format" not in self._sections:
            raise _foreign()
        self.record("version")
        kind = self.record("kind")
        if kind.data not in ("campaign", "pj", "pack"):
            cause = _("les valeurs permises sont %(expected)s") % {"expected": "campaign, pj, pack"}
            raise _fault(kind.line, "kind", cause)
        self.kind = kind.data

    def _read_section(self, scanner: Scanner) -> None:
        if scanner.peek() not in '"':
            raise scanner.unreadable()
        name = json.loads(scanner.value())
        scanner.take(":")
        if name in self._sections:
            raise _fault(scanner.line, printable(name), _("ce champ est répété"))
        if len(self._sections) >= _MAX_SECTIONS:
            raise _foreign()
        is_list = scanner.peek() == "["
        section = self._sections[name] = _Section(scanner.line, is_list, self._spool.seek(0, io.SEEK_END))
        if is_list:
            self._read_list(scanner, name, section)
        else:
            self._set_aside(scanner, section)
        # At once: the rest of a newer file may make no sense here.
        if name == "format" and self.record(name).data != FORMAT:
            raise _foreign()
        if name in ("format", "version") and {"format", "version"} <= self._sections.keys():
            _check_version(self.record("version"))

    def _read_list(self, scanner: Scanner, name: str, section: _Section) -> None:
        most = MOST_RECORDS.get(name, _MAX_UNKNOWN_RECORDS)
        scanner.take("[")
        sign = scanner.take("]") if scanner.peek() == "]" else ","
        while sign == ",":
            if section.count >= most:
                cause = _("%(max_length)s éléments au plus") % {"max_length": most}
                raise _fault(scanner.line, printable(name), cause)
            self._set_aside(scanner, section)
            sign = scanner.take(",]")

    def _set_aside(self, scanner: Scanner, section: _Section) -> None:
        scanner.peek()
        line = scanner.line
        # JSON has no raw line end inside a string, so this changes no value.
        source = scanner.value().replace("\n", " ")
        self._spool.write(f"{line} {source}\n".encode())
        section.count += 1

    def _record(self, place: str, position: int) -> tuple[Record, int]:
        self._spool.seek(position)
        stored = self._spool.readline()
        line, source = stored.decode().split(" ", 1)
        return Record(place, int(line), _DECODER.decode(source)), position + len(stored)


@contextmanager
def open_archive(file: IO[bytes], *, most_bytes: int) -> Iterator[Document]:
    if file.seek(0, io.SEEK_END) > most_bytes:
        raise BadFile(_("Ce fichier dépasse %(most)d Mo.") % {"most": most_bytes // 10**6})
    with SpooledTemporaryFile(1 << 20) as spool:
        document = Document(spool)
        document.read(Scanner(file))
        yield document


def _check_version(version: Record) -> None:
    if type(version.data) is not int or version.data < 1:
        raise _fault(version.line, "version", _("il faut un nombre entier, sans guillemets"))
    if version.data > VERSION:
        message = _(
            "Ce fichier vient d’une version plus récente de Tablée : il est au format %(theirs)s, "
            "et ce serveur lit le format %(ours)d. Mets le serveur à jour."
        )
        raise BadFile(message % {"theirs": printable(version.data), "ours": VERSION})


def _foreign() -> BadFile:
    return BadFile(
        _("Ce fichier n’est pas un export de Tablée. Choisis un fichier .json exporté d’une table.")
    )


def _fault(line: int, place: str, cause: str) -> BadFile:
    return BadFile(
        _("Ligne %(line)d, %(place)s : %(cause)s.") % {"line": line, "place": place, "cause": cause}
    )
