"""From Markdown files to pages: their names, the links between them, and their pictures."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from urllib.parse import unquote

from django.utils.translation import gettext as _

from rules.text import clean
from sheets import limits
from sheets.archive.faults import BadFile
from sheets.archive.import_preparation import refuse_past_the_limits
from sheets.archive.markdown import syntax
from sheets.archive.markdown.files import File
from sheets.archive.markdown.notes import PICTURE_SUFFIXES, Note, read_note
from sheets.models import PageKind
from sheets.models.mentions import CODE, name_key

_NOTE_SUFFIXES = (".md", ".markdown")
_WIKILINK = r"\[\[(?P<target>[^\[\]|\n]{1,300}?)(?:\\?\|(?P<alias>[^\[\]\n]{0,200}))?\]\]"
_ADDRESS = r"<[^<>\n]{1,500}>|(?:[^\s()]|\([^\s()]{0,80}\)){1,500}"
_INLINE = rf'\[(?P<words>[^\[\]\n]{{0,200}})\]\((?P<address>{_ADDRESS})(?: "[^"\n]{{0,200}}")?\)'
_LINK = re.compile(rf"{CODE}|(?<![\\!])(?P<embeds>!)?(?:{_WIKILINK}|{_INLINE})")
_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:|//")
# Room at the end of a text that is cut, for the link to its rest.
_LONGEST_PART = limits.PROSE - 2 * limits.NAME
_key_of = lru_cache(maxsize=4096)(name_key)


@dataclass(eq=False)
class NewPage:
    name: str
    # What links call it. No other new page has the same.
    handle: str
    kind: str = PageKind.NOTE
    text: str = ""
    secret: str = ""
    picture: File | None = None


class _Index:
    """Finds a file as Obsidian does: beside the note that names it, or else by the end of its path."""

    def __init__(self, files: list[File]) -> None:
        self._by_path: dict[str, File] = {}
        self._by_end: dict[str, File] = {}
        for file in files:
            self._by_path.setdefault(name_key(str(file.path)), file)
            for start in range(len(file.path.parts))[-10:]:
                self._by_end.setdefault(name_key("/".join(file.path.parts[start:])), file)

    def find(self, target: str, source: File) -> File | None:
        beside = posixpath.normpath(f"{source.path.parent}/{target}")
        # Loose files have lost their folders.
        ends = target.lstrip("./"), posixpath.basename(target)
        found = (self._by_end.get(_key_of(end)) for end in ends)
        return self._by_path.get(_key_of(beside)) or next(filter(None, found), None)


@dataclass
class Remarks:
    """What the MC should know before importing. Each list holds lines to show."""

    renamed: list[str] = field(default_factory=list)
    cut: list[str] = field(default_factory=list)
    missing_pictures: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def leave_out(self, file: File, reason: str) -> None:
        self.left_out.append(f"{file.path} — {reason}")


class Vault:
    def __init__(self, files: list[File]) -> None:
        self.pages: list[NewPage] = []
        self.remarks = Remarks()
        self._names = syntax.Names()
        self._page_of: dict[File, NewPage] = {}
        self._by_alias: dict[str, NewPage] = {}
        self._files = files
        self._notes = _Index([file for file in files if _is_note(file)])
        self._pictures = _Index([file for file in files if _is_picture(file)])

    def read(self) -> Iterator[float]:
        """Gives its progress, as shares from 0 to 1."""
        files = [file for file in self._files if _is_note(file) and file.size <= limits.NOTE_FILE]
        refuse_past_the_limits(len(files), 0)
        if sum(file.size for file in files) > limits.BYTES:
            message = _("Avec ces textes, la campagne dépasserait %(most)d Mo. Rien n’a été importé.")
            raise BadFile(message % {"most": limits.BYTES // 10**6})
        notes: dict[File, Note] = {}
        for done, file in enumerate(files):
            try:
                notes[file] = read_note(file.path, file.read())
            except UnicodeError:
                self.remarks.leave_out(file, _("enregistre-le en UTF-8"))
            yield done / len(files) / 2
        for file, note in notes.items():
            self._name(file, note)
        for done, (file, note) in enumerate(notes.items()):
            self._fill(file, note)
            yield (1 + done / len(notes)) / 2
        refuse_past_the_limits(len(self.pages), sum(bool(page.picture) for page in self.pages))
        self._list_unused()

    def _add(self, name: str, *others: str, kind: str) -> NewPage:
        refuse_past_the_limits(len(self.pages) + 1, 0)
        handle = self._names.take(name, *others)
        self.pages.append(NewPage(handle, handle, kind))
        return self.pages[-1]

    def _name(self, file: File, note: Note) -> None:
        stem = syntax.linkable(file.path.stem) or "Page"
        folder = syntax.linkable(file.path.parent.name)
        page = self._add(stem, *([syntax.numbered(stem, folder)] if folder else []), kind=note.kind)
        self._page_of[file] = page
        written = " ".join(file.path.stem.split())
        if note.name or (page.handle == stem and 0 < len(written) <= limits.NAME):
            page.name = (note.name or written)[: limits.NAME].strip()
        else:
            self.remarks.renamed.append(f"{file.path} → {page.name}")
        for alias in note.aliases:
            self._by_alias.setdefault(name_key(alias), page)

    def _fill(self, file: File, note: Note) -> None:
        page = self._page_of[file]
        if note.picture:
            page.picture = self._find_picture(note.picture, file)
        text = _LINK.sub(partial(self._relink, file, page), note.text)
        # A page's picture is shown with it, so none that is in its secret may take that place.
        secret = _LINK.sub(partial(self._relink, file, None), note.secret)
        parts: dict[int, NewPage] = defaultdict(lambda: self._add(page.handle, kind=page.kind), {0: page})
        for name, whole in (("text", text), ("secret", secret)):
            pieces = list(_pieces(syntax.unescape(whole).lstrip("\n").rstrip()))
            for place, piece in enumerate(pieces):
                rest = f"\n\n[[{parts[place + 1].handle}]]" if place + 1 < len(pieces) else ""
                setattr(parts[place], name, piece + rest)
        if len(parts) > 1:
            self.remarks.cut.append(f"{file.path} → {', '.join(part.name for part in parts.values())}")

    def _relink(self, source: File, illustrated: NewPage | None, found: re.Match[str]) -> str:
        if found["code"] or _SCHEME.match((found["address"] or "").lstrip("<")):
            return found[0]
        written = found["target"] or clean(unquote(found["address"].strip("<>")))
        target, mark, heading = (each.strip() for each in written.partition("#"))
        words = (found["alias"] or found["words"] or "").strip()
        if not target:
            return words or heading
        if target.lower().endswith(PICTURE_SUFFIXES):
            return self._picture_link(source, illustrated, target, found)
        has_suffix = target.lower().endswith(_NOTE_SUFFIXES)
        file = self._notes.find(target if has_suffix else f"{target}.md", source)
        page = self._page_of.get(file) if file else self._by_alias.get(_key_of(target))
        if page is None and not (found["target"] or has_suffix):
            return found[0]
        typed = posixpath.splitext(posixpath.basename(target))[0] if has_suffix else target
        if page and _key_of(typed) != _key_of(page.handle):
            typed, words = page.handle, words or ("" if file else typed)
        return syntax.link(typed + mark + syntax.linkable(heading), words, found)

    def _find_picture(self, target: str, source: File) -> File | None:
        picture = self._pictures.find(target, source)
        if picture is None and len(self.remarks.missing_pictures) < limits.PAGES:
            self.remarks.missing_pictures.append(f"{source.path} → {target}")
        return picture

    def _picture_link(
        self, source: File, illustrated: NewPage | None, target: str, found: re.Match[str]
    ) -> str:
        """A page has one picture. Any other gets a page of its own."""
        picture = self._find_picture(target, source)
        if picture is None:
            return found[0]
        if illustrated and found["embeds"] and illustrated.picture in (None, picture):
            illustrated.picture = picture
            return ""
        if picture not in self._page_of:
            name = syntax.linkable(picture.path.stem) or "Image"
            self._page_of[picture] = self._add(name, syntax.numbered(name, "image"), kind=PageKind.NOTE)
            self._page_of[picture].picture = picture
        # What follows the bar of an embedded picture is its width.
        words = "" if found["embeds"] else found["alias"] or found["words"] or ""
        return syntax.link(self._page_of[picture].handle, words, found)

    def _list_unused(self) -> None:
        shown = {page.picture for page in self.pages}
        for file in self._files:
            if _is_picture(file) and file not in shown:
                self.remarks.leave_out(file, _("aucune note ne montre cette image"))
            elif _is_note(file) and file.size > limits.NOTE_FILE:
                self.remarks.leave_out(file, _("plus de %(most)d Mo") % {"most": limits.NOTE_FILE // 10**6})
            elif not (_is_note(file) or _is_picture(file)):
                self.remarks.leave_out(file, _("ni une note Markdown, ni une image"))


def _is_note(file: File) -> bool:
    name = file.path.name.lower()
    return name.endswith(_NOTE_SUFFIXES) and not name.endswith(".excalidraw.md")


def _is_picture(file: File) -> bool:
    return file.path.name.lower().endswith(PICTURE_SUFFIXES)


def _pieces(text: str) -> Iterator[str]:
    """Each fits a page, and ends with a paragraph, a line or a word if it can."""
    start = 0
    while len(text) - start > limits.PROSE:
        ends = (
            text.rfind(gap, start + _LONGEST_PART // 2, start + _LONGEST_PART) for gap in ("\n\n", "\n", " ")
        )
        end = next((end for end in ends if end > 0), start + _LONGEST_PART)
        yield text[start:end].strip("\n")
        start = end
    yield text[start:].strip("\n")
