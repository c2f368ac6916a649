"""What people write in the journal: posts, replies, and the narration of a roll."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from sheets.actions.carnet.mentioned import as_it_stands
from sheets.actions.carnet.writing import bind
from sheets.actions.journal import action
from sheets.actions.quotes import requote
from sheets.actions.refusals import Conflict, NotYours, Refusal
from sheets.actions.write import Write
from sheets.models import Audience, Card, Page, Seat
from sheets.models.facts import Filing, PageCard, Post, Request, Rolled
from sheets.models.mentions import MENTION, without_mentions, without_new_aliases
from sheets.models.replies import reply_kind, speakers
from sheets.models.tokens import version_of


@action
def post(
    write: Write, *, text: str, pj: int | None = None, secret: bool = False, recipient: int | None = None
) -> None:
    """To the table or, if `secret`, to the MC alone. The MC may name one `recipient`."""
    audience = write.audience(secret=secret)
    if recipient is not None:
        write.require_mc()
        reader = write.get(Seat, recipient)
        if reader.removed:
            raise Refusal(_("%(name)s n’est plus à cette table.") % {"name": reader.name}, field="to")
        audience = {"audience": Audience.SEAT, "recipient": reader}
    _publish(write, Post(), text, pj, audience)


@action
def reply(write: Write, *, card: int, text: str, pj: int | None = None) -> None:
    """It goes to those who see what it answers, even if that was undone while it was being written."""
    answered = write.get(Card, card)
    facts, kind = answered.facts, reply_kind(answered, write.seat)
    if not kind:
        if isinstance(facts, PageCard) and facts.was_withdrawn_from(write.seat.ref):
            raise Refusal(_("Le MC a repris cette note. Copie ton texte pour l’envoyer avec « Écrire »."))
        raise NotYours
    audience = {"audience": answered.audience, "recipient": answered.recipient}
    author = (answered.pj or answered.seat) if kind == "player" else None
    replying = Post(reply_to=card, replies=kind, replies_to_name=author.name if author else "")
    _publish(write, replying, text, pj, audience)
    if kind == "prompt":
        write.set(answered, facts=replace(answered.facts_of(Request), state="done"))
    elif write.seat.is_mc and answered.awaits_mc:
        write.set(answered, answered=True)


@action
def rewrite_post(write: Write, *, card: int, text: str, seen: str) -> None:
    """`seen` is the version of the text that the form started from."""
    written = _own_post(write, card)
    if written.undone:
        raise Refusal(_("Ce message a été retiré."))
    facts = written.facts_of(Post)
    before = facts.typed or written.text
    if not _changes(before, text, seen):
        return
    quoted = written.text
    if written.seat_id == write.seat.pk:
        _set_words(write, written, replace(facts, edited="author"), text)
    else:
        # Its author will read this text as it is typed, so it must not tell them what an alias stands for.
        _set_words(write, written, replace(facts, edited="mc"), without_new_aliases(text, before))
    requote(write, written, quoted, written.text)


@action
def withdraw_post(write: Write, *, card: int) -> None:
    """Its words are erased, and whatever it had answered waits again."""
    written = _own_post(write, card)
    if written.undone:
        return
    facts = replace(written.facts_of(Post), typed="", mentioned={}, edited="")
    requote(write, written, written.text, "")
    write.set(written, facts=facts, text="", answer="", pinned=False, undone=True, undone_by=write.seat)
    if not facts.reply_to:
        return
    answered = write.get(Card, facts.reply_to)
    later = write.query(Card).filter(ref__gt=answered.ref, undone=False).exclude(ref=card)
    if isinstance(answered.facts, Request) and facts.replies == "prompt":
        acted = later.filter(pj=answered.pj, kind__in=(Post.kind, Rolled.kind))
        if answered.session == write.campaign.session and not acted.exists():
            write.set(answered, facts=replace(answered.facts, state="waiting"))
    elif facts.by_mc:
        again = later.filter(kind=Post.kind, stored_facts__reply_to=answered.ref, stored_facts__by_mc=True)
        write.set(answered, answered=answered.answered and again.exists())


@action
def narrate(write: Write, *, card: int, text: str, seen: str) -> None:
    """Tell a roll once its dice have fallen. An empty text withdraws what was told."""
    rolled = write.card(card, Rolled)
    if _changes(rolled.narration, text, seen):
        requote(write, rolled, rolled.narration, text)
        write.set(rolled, facts=replace(rolled.roll, narration=text))


def _own_post(write: Write, ref: int) -> Card:
    card = write.get(Card, ref)
    if not card.rewritable_by(write.seat):
        raise NotYours
    return card


def _changes(current: str, text: str, seen: str) -> bool:
    if text != current and seen != version_of(current):
        raise Conflict(current, field="text")
    return text != current


def _publish(write: Write, facts: Post, text: str, pj: int | None, audience: dict[str, Any]) -> None:
    speaker = next(iter(speakers(write.table, write.seat)), None)
    if pj is not None and not write.seat.is_mc:
        speaker = write.pj(pj)
    facts = replace(facts, by_mc=write.seat.is_mc)
    card = write.new_card(facts, pj=speaker, **audience)
    _set_words(write, card, facts, text)
    if speaker:
        write.acted(speaker, card)


def _set_words(write: Write, card: Card, facts: Post, text: str) -> None:
    """A mention creates no page, since « @Odo » may only be calling someone."""
    before = {ref: list(each.keys) for ref, each in facts.mentioned.items()}
    bound = bind(write, text, before, create=False)
    mentioned = {
        str(page.ref): as_it_stands(write, Filing(page.ref, "", keys=tuple(bound[str(page.ref)])), page)
        for page in write.find(Page, ref__in=[int(ref) for ref in bound])
    }
    facts = replace(facts, typed=text if MENTION.search(text) else "", mentioned=mentioned)
    write.set(card, facts=facts, text=without_mentions(text, bound))
