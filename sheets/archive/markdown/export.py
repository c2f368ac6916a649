"""The Carnet as a zip, with just what one seat may read."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import yaml
from django.utils.translation import gettext as _
from pathvalidate import sanitize_filename

from sheets import limits
from sheets.archive.markdown import syntax
from sheets.archive.snapshot import snapshot
from sheets.models import Campaign, Card, Page, Picture, Seat, Theory
from sheets.models.learned import Learned, gardes_on, learned_in
from sheets.models.mentions import (
    CODE_OR_MENTION,
    Mention,
    Mentions,
    name_key,
    refs_by_name,
    typed_words,
)
from sheets.models.table import Table

# Short enough for Windows' longest path, and for 255 bytes with a number and an extension.
_STEM_BYTES = 200


@dataclass(frozen=True, slots=True)
class _Target:
    name: str
    # Its file's name, without folder or extension. No other page has the same.
    stem: str
    revealed: bool


def export_carnet(seat: Seat, out: IO[bytes]) -> None:
    with snapshot(), ZipFile(out, "w", ZIP_DEFLATED) as archive:
        pages = Page.objects.visible_to(seat)
        writer = _Writer(seat)
        pictures = Picture.objects.filter(page__in=pages)
        pictured = set(pictures.values_list("page__ref", flat=True))
        for page in pages.defer("search", "secret_search").iterator(50):
            path = f"{page.get_kind_display()}/{writer.targets[page.ref].stem}.md"
            archive.writestr(path, writer.file_of(page, has_picture=page.ref in pictured))
        if not writer.targets:
            # Windows takes a zip with no entry for a damaged one.
            archive.mkdir("Images")
        for ref, image in pictures.values_list("page__ref", "image").iterator(10):
            archive.writestr(f"Images/{writer.targets[ref].stem}.webp", bytes(image), ZIP_STORED)


def _stem(name: str) -> str:
    """Obsidian hides a name that starts with a dot."""
    plain = syntax.linkable(re.sub(r"[/\\]", "-", name)).lstrip(". ")
    safe = " ".join(sanitize_filename(plain, platform="universal", max_len=_STEM_BYTES).split())
    return safe.lstrip(". ")[: limits.NAME].rstrip(". ") or "Page"


class _Writer:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.campaign = Campaign.objects.get(pk=seat.campaign_id)
        pages, names = Page.objects.visible_to(seat), syntax.Names()
        self.targets = {
            ref: _Target(name, names.take(_stem(name)), revealed)
            for ref, name, revealed in pages.values_list("ref", "name", "revealed")
        }
        theories = Theory.objects.filter(page__in=pages, present=True)
        self._with_theories = set(theories.values_list("page", flat=True))
        self._cards: dict[int, list[int]] = defaultdict(list)
        for card in Card.objects.visible_to(seat).standing().filter(page__isnull=False).iterator(500):
            for filing in card.filings:
                self._cards[filing.ref].append(card.ref)

    def file_of(self, page: Page, *, has_picture: bool) -> str:
        stem = self.targets[page.ref].stem
        properties = {"type": str(page.kind)}
        if stem != page.name:
            properties[syntax.NAME_PROPERTY] = page.name
        if page.author:
            properties["author"] = page.author.name
        blocks = [f"![[{stem}.webp]]" if has_picture else "", self._text(page.text, page.mentions)]
        if self.seat.is_mc and page.secret:
            blocks.append(_callout(syntax.SECRET, "", self._text(page.secret, page.secret_mentions)))
        blocks += [*self._learned(page), *self._theories(page)]
        head = yaml.safe_dump(properties, allow_unicode=True, sort_keys=False, width=limits.LINE)
        return f"---\n{head}---\n" + "\n\n".join(filter(None, blocks)) + "\n"

    def _text(self, text: str, mentions: Mentions) -> str:
        bound = refs_by_name(mentions)
        known = {name: self.targets[ref] for name, ref in bound.items() if ref in self.targets}
        text, pieces, done = syntax.escape(text), [], 0
        for found in CODE_OR_MENTION.finditer(text):
            if found["code"]:
                continue
            mention = Mention.of(found)
            name = next((name for name in mention.names if name_key(name) in known), "")
            pieces.append(text[done : found.start()])
            done = found.end() + (len(name) if found["words"] else 0)
            if name:
                pieces.append(self._link(found, known[name_key(name)], name, mention.alias))
            else:
                pieces.append(found[0] if self.seat.is_mc else typed_words(found, bound))
        return "".join([*pieces, text[done:]])

    def _link(self, found: re.Match[str], target: _Target, typed: str, alias: str) -> str:
        # Once imported back, a hidden page's new name must not stand in a text that players may be shown.
        as_typed = name_key(typed) == name_key(target.name) or (self.seat.is_mc and not target.revealed)
        words = alias or (typed if as_typed else target.name)
        heading = "".join((found["name"] or "").partition("#")[1:])
        if not alias and words.lower() == target.stem.lower():
            return syntax.link(words + heading, "", found)
        return syntax.link(target.stem + heading, words, found)

    def _theories(self, page: Page) -> Iterator[str]:
        if page.pk not in self._with_theories:
            return
        for theory in page.theories.filter(present=True).select_related("pj", "seat"):
            title = f"{_('Théorie')} · {(theory.pj or theory.seat).name} · {_session(theory.session)}"
            yield _callout(syntax.THEORY, title, self._text(theory.text, theory.mentions))

    def _learned(self, page: Page) -> Iterator[str]:
        if page.ref not in self._cards:
            return
        # A table for each page, so that a long journal is never in memory at once.
        table = Table(self.campaign)
        learned = learned_in(table, page, self._cards[page.ref])
        gardes = {garde.granted_by_id: garde.left for garde in gardes_on(table, learned)}
        for each in learned:
            card = each.card
            assert card.pj
            title = [card.pj.name, card.move.name, _session(card.session), "" if card.shown else _("secret")]
            lines = [*_lines_of(each), f"Garde {gardes[card.pk]}" if card.pk in gardes else ""]
            body = syntax.escape("\n".join(filter(None, lines)) or each.headline)
            yield _callout(syntax.LEARNED, " · ".join(filter(None, title)), body)


def _lines_of(learned: Learned) -> Iterator[str]:
    yield learned.subject
    for question in learned.questions:
        yield f"{question.text} {question.answer}".strip()
    if learned.promise:
        yield f"{_('Promis :')} {learned.promise}"
    if learned.card.answer:
        yield f"{_('MC :')} {learned.card.answer}"


def _session(number: int) -> str:
    return _("séance %(number)s") % {"number": number}


def _callout(kind: str, title: str, body: str) -> str:
    lines = [f"[!{kind}] {syntax.escape(title)}".rstrip(), *body.split("\n")]
    return "\n".join(f"> {line}" if line else ">" for line in lines)
