"""JSON read one value at a time, each of a bounded size, with its line in the file.

A full journal (62 MB) is read with no growth in memory. `json.load` takes 420 MB for it, and stops every
other thread for 1.2 s. ijson streams too, but gives no line for a refusal, and rejects a byte order mark,
UTF-16 and some lone surrogates, which format 1 allows. Neither bounds a record: on a bad file of 30 MB,
both take about 700 MB, and this takes 110 MB to refuse it.
"""

import codecs
import json
import re
from typing import IO

from django.utils.translation import gettext as _

from sheets.archive.faults import BadFile

MAX_RECORD = 4_000_000
MAX_DEPTH = 20

_CHUNK = 1 << 16
_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_NOT_BRACKETS = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[^"\[\]{}]+')
# What is left of `false`, `-1.` or `\u00e9` when a file ends in the middle of it.
_STUB = re.compile(r"[\w\\.+-]{0,11}\s*")


class Scanner:
    def __init__(self, file: IO[bytes]) -> None:
        file.seek(0)
        self._decoder = codecs.getincrementaldecoder(json.detect_encoding(file.read(4)))()
        file.seek(0)
        self._file = file
        self._json = json.JSONDecoder()
        self._text = ""
        self._at = 0
        self._ended = False
        self.line = 1

    def peek(self) -> str:
        """The next character that is not a space, or nothing at the end of the file."""
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            self._advance(len(self._text))
            if self._ended:
                return ""
            self._read(_CHUNK)
        self._advance(found.start())
        return found[0]

    def take(self, signs: str) -> str:
        sign = self.peek()
        if not sign:
            raise self._truncated()
        if sign not in signs:
            raise self.unreadable()
        self._at += 1
        return sign

    def value(self) -> str:
        """The source of the next value, once it is known to be sound."""
        self.peek()
        while True:
            try:
                end = self._json.raw_decode(self._text, self._at)[1]
            except json.JSONDecodeError as error:
                if not error.msg.startswith("Unterminated") and not _STUB.fullmatch(self._text, error.pos):
                    self._advance(error.pos)
                    raise self.unreadable() from None
                if self._ended:
                    raise self._truncated() from None
            except RecursionError:
                raise self._too_deep() from None
            except ValueError:  # A number of thousands of digits.
                raise self.unreadable() from None
            else:
                # A number may go on in the next chunk.
                if self._ended or not _STUB.fullmatch(self._text, end):
                    return self._accept(end)
            if len(self._text) - self._at > MAX_RECORD:
                raise self._too_long()
            self._read(max(len(self._text) - self._at, _CHUNK))

    def unreadable(self) -> BadFile:
        near = " ".join(self._text[self._at : self._at + 30].split())
        words = {"line": self.line, "near": "".join(filter(str.isprintable, near))}
        return BadFile(_("Ligne %(line)d : le JSON est abîmé devant « %(near)s ».") % words)

    def _accept(self, end: int) -> str:
        source = self._text[self._at : end]
        if len(source) > MAX_RECORD:
            raise self._too_long()
        if source.count("[") + source.count("{") > MAX_DEPTH:
            depth = 0
            for bracket in _NOT_BRACKETS.sub("", source):
                depth += 1 if bracket in "[{" else -1
                if depth > MAX_DEPTH:
                    raise self._too_deep()
        self._advance(end)
        return source

    def _advance(self, to: int) -> None:
        self.line += self._text.count("\n", self._at, to)
        self._at = to

    def _read(self, size: int) -> None:
        chunk = self._file.read(size)
        self._ended = not chunk
        try:
            self._text, self._at = self._text[self._at :] + self._decoder.decode(chunk), 0
        except UnicodeDecodeError as error:
            self._advance(len(self._text))
            line = self.line + error.object.count(b"\n", 0, error.start)
            message = _("Ligne %(line)d : ce fichier n’est pas du texte en UTF-8, comme un export de Tablée.")
            raise BadFile(message % {"line": line}) from None

    def _truncated(self) -> BadFile:
        self._advance(len(self._text))
        message = _(
            "Ligne %(line)d : le fichier s’arrête avant la fin. Il est incomplet : exporte-le à nouveau."
        )
        return BadFile(message % {"line": self.line})

    def _too_deep(self) -> BadFile:
        words = {"line": self.line, "most": MAX_DEPTH}
        return BadFile(_("Ligne %(line)d : plus de %(most)d niveaux sont imbriqués.") % words)

    def _too_long(self) -> BadFile:
        words = {"line": self.line, "most": MAX_RECORD // 10**6}
        return BadFile(_("Ligne %(line)d : cet élément dépasse %(most)d millions de caractères.") % words)
