"""Which cards go to Discord, and what their message says. Words are in the active language."""

from collections.abc import Collection, Iterator
from typing import Any

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from rules.bands import Band
from rules.text import signed
from sheets.discord import text
from sheets.discord.text import BOLD, ITALIC, STRUCK, Line
from sheets.models import Card, CardKind
from sheets.models.chapter import Chapter
from sheets.models.discord import Category
from sheets.models.facts import Event, FreeRoll, GardeQuestion, Gift, Note, Post, Request, SessionEnd, Wound
from sheets.models.table import Table
from sheets.models.wording import questions_of
from sheets.screens.roll_card import RollCard

Embed = dict[str, Any]

# A kind that is not listed here never goes out.
CATEGORIES = {
    CardKind.ROLL: Category.ROLLS,
    CardKind.FREE_ROLL: Category.ROLLS,
    CardKind.HARM: Category.ROLLS,
    CardKind.QUESTION: Category.ROLLS,
    CardKind.REQUEST: Category.ROLLS,
    CardKind.NOTE: Category.NARRATION,
    CardKind.POST: Category.NARRATION,
    CardKind.GIFT: Category.NARRATION,
    CardKind.SHOWN: Category.SHOWN,
    CardKind.SCENE: Category.SHOWN,
    CardKind.EVENT: Category.SHOWN,
    CardKind.SESSION_END: Category.RECAPS,
}

BRASS, GREY = 0xDCAE5C, 0x8A8F98
_BAND_COLOURS = {Band.MISS: 0xF28B7D, Band.PARTIAL: 0xE9C05F, Band.FULL: 0x80CB90, Band.SMASHING: 0x80CB90}


def goes_out(card: Card, chosen: Collection[str]) -> bool:
    facts, category = card.facts, CATEGORIES.get(CardKind(card.kind))
    # The other events are about the people at the table, as the X card is.
    if not card.shown or (isinstance(facts, Event) and facts.what != "revealed"):
        return False
    if isinstance(facts, SessionEnd) and not facts.confirmed:
        return False
    if card.undone and isinstance(facts, Note | Post):
        return False
    if isinstance(facts, Request) and not card.revision:
        category = Category.NARRATION
    return category in chosen or (bool(card.narration) and Category.NARRATION in chosen)


def embed_of(table: Table, card: Card, chosen: Collection[str]) -> Embed:
    title, colour, lines = _title(card), BRASS, list[Line]()
    if card.undone:
        colour, lines = GREY, [Line(_("Annulé"))]
    elif card.is_roll:
        if Category.ROLLS in chosen:
            colour = _BAND_COLOURS[card.result.band] if card.result.band else BRASS
            lines += _roll(RollCard(table, card))
        # After the dice, which a long one would otherwise push out of the message.
        if Category.NARRATION in chosen:
            lines.append(Line(card.narration, ITALIC))
        if Category.ROLLS in chosen:
            lines += _answers(card)
    else:
        lines = [*_body(card), *_answers(card)]
    footer = {"footer": {"text": _("corrigé")}} if card.corrected else {}
    # A message that an outage has delayed still says when its card was played.
    played = {"timestamp": card.created_at.isoformat(timespec="seconds")}
    return embed(Line(title, STRUCK if card.undone else ""), lines, colour) | footer | played


def summary(chapter: Chapter) -> Embed:
    return embed(Line(chapter.heading), [Line(text.without_markdown(chapter.plain_summary))])


def embed(title: Line, lines: list[Line], colour: int = BRASS) -> Embed:
    said = {"title": text.fitted(title, text.TITLE), "description": text.description(lines)}
    return {name: words for name, words in said.items() if words} | {"color": colour}


def trial(campaign: str) -> Embed:
    return embed(Line(campaign), [Line(_("Ceci est un essai de Tablée. La partie s’affichera ici."))])


def gap() -> Embed:
    words = _("Discord a pris trop de retard. Les cartes qui manquent ici sont dans le journal de Tablée.")
    return embed(Line(_("Des cartes manquent")), [Line(words)], GREY)


def _joined(*words: str) -> str:
    return " · ".join(filter(None, words))


def _speaker(card: Card) -> str:
    speaker = card.pj or card.seat
    return "MC" if card.facts_of(Post).by_mc or speaker is None else speaker.name


def _title(card: Card) -> str:
    facts = card.facts
    if isinstance(facts, Event):
        return facts.title(card)
    if isinstance(facts, Post):
        return _joined(_speaker(card), facts.in_reply if facts.reply_to else "")
    if isinstance(facts, Request) and card.pj:
        return _joined(_("Le MC à %(name)s") % {"name": card.pj.name}, facts.label(card))
    if isinstance(facts, SessionEnd):
        return _joined(facts.label(card), _("séance %(number)s") % {"number": card.session})
    if card.kind in (CardKind.SHOWN, CardKind.SCENE):
        return _joined(*dict.fromkeys([facts.label(card), facts.title(card)]))
    return _joined(card.pj.name if card.pj else "", facts.label(card))


def _body(card: Card) -> Iterator[Line]:
    facts = card.facts
    if isinstance(facts, FreeRoll):
        yield Line(str(facts.total), BOLD)
        yield Line(_joined(facts.formula, ", ".join(map(str, facts.faces))))
    elif isinstance(facts, Wound) and card.pending:
        yield Line(_joined(str(facts.dice), _("en attente des dés")))
    elif isinstance(facts, Wound):
        yield Line(_joined(*facts.lines(card)) or _("PV inchangés"), BOLD)
    elif isinstance(facts, Request):
        declined = _("déclinée") if facts.state == "declined" else ""
        yield Line(_joined(facts.attribute, "−1" if facts.penalty else "", declined))
    elif isinstance(facts, GardeQuestion):
        yield Line(facts.subject)
    elif isinstance(facts, Gift | SessionEnd):
        yield from map(Line, facts.lines(card))
    if isinstance(facts, Note | Post):
        yield Line(text.without_markdown(card.text, post=isinstance(facts, Post)))
    else:
        yield Line(card.text)


def _roll(shown: RollCard) -> Iterator[Line]:
    result, roll, language = shown.result, shown.card.roll, get_language()
    if result.band:
        terms = (
            f"{term} ({_('ne compte pas')})" if term.style == "void" else str(term) for term in shown.terms
        )
        working = " ".join([" + ".join(map(str, roll.dice)), *terms])
    elif roll.dice and roll.nae_object:
        test = {"face": roll.dice[0], "fiabilite": roll.nae_object.fiabilite}
        working = _("%(face)s contre Fiabilité %(fiabilite)s") % test
    else:
        working = ""
    yield Line(_joined(str(roll.total) if result.band else "", shown.headline, *shown.stated), BOLD)
    yield Line(_joined(working, *shown.named))
    if roll.fate and roll.destin:
        yield Line(_("« %(words)s »") % {"words": roll.fate}, ITALIC)
    yield Line(result.outcome.text.get(language))
    for each in shown.chosen:
        yield Line(_joined(f"✓ {each.option.text.get(language)}", each.hint))
    if result.damage:
        total = result.damage.total
        dealt = ngettext("%(counter)s dommage", "%(counter)s dommages", total) % {"counter": total}
        yield Line(_joined(dealt, roll.weapon.name if roll.weapon else ""), BOLD)
    if harms := [f"{signed(harm.pv_change)} PV" for harm in result.harms if harm.damage]:
        yield Line(_joined(*harms, shown.pv), BOLD)
    yield from map(Line, shown.charges)
    yield from (Line(_joined(*test)) for test in shown.nae_tests)
    if result.dead:
        yield Line(_("%(name)s n’est plus.") % {"name": shown.pj.name}, BOLD)


def _answers(card: Card) -> Iterator[Line]:
    for question in questions_of(card):
        yield from (Line(question.text, ITALIC), Line(question.answer))
    if card.mc_move_name or card.answer:
        yield from (Line(_joined("MC", card.mc_move_name), BOLD), Line(card.answer))
