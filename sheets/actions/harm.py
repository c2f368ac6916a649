"""Taking damage, and healing. The victim rolls."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.damage import OfTwo
from rules.dice import MAX_DICE, Formula
from sheets.actions import dice
from sheets.actions.journal import action
from sheets.actions.ledger import settle
from sheets.actions.refusals import Refusal, refuse_if_dead
from sheets.actions.write import Write
from sheets.models import Card
from sheets.models.counters import Counter
from sheets.models.facts import Wound
from sheets.models.glossary import acting_in


@action
def harm(
    write: Write,
    *,
    pjs: Sequence[int],
    formula: Formula,
    heals: bool = False,
    ignores_armour: bool = False,
    wait: bool = False,
    text: str = "",
    secret: bool = False,
    marqueurs: str = "",
    of_two: OfTwo = "",
) -> None:
    """With `wait`, the card stays on each PJ's screen until they roll it."""
    acting = () if heals else acting_in(write.campaign, marqueurs)
    facts = Wound(str(formula), heals, ignores_armour, house=write.campaign.house, marqueurs=acting)
    facts = replace(facts, of_two=of_two if formula.pools else "")
    if len(facts.sides) > MAX_DICE:
        raise Refusal(_("%(most)d dés au plus, les deux jets compris.") % {"most": MAX_DICE}, field="formula")
    for ref in dict.fromkeys(pjs):
        pj = write.pj(ref)
        refuse_if_dead(pj)
        audience = write.audience_of(pj, secret=secret)
        card = write.new_card(replace(facts, armour=pj.armour), pj=pj, text=text, **audience)
        if not wait:
            _land(write, card, None)


@action
def roll_harm(write: Write, *, card: int, faces: Sequence[int] | None = None) -> None:
    waiting = write.card(card, Wound)
    if not waiting.pending:
        raise Refusal(_("Ces dés sont déjà lancés."))
    write.set(waiting, seat=write.seat)
    _land(write, waiting, faces)


def _land(write: Write, card: Card, faces: Sequence[int] | None) -> None:
    assert card.pj
    refuse_if_dead(card.pj)
    facts = replace(card.facts_of(Wound), house=write.campaign.house)
    thrown = dice.throw(facts.sides, faces, facts.house)
    facts = replace(facts, faces=thrown, real=bool(thrown) and faces is not None, armour=card.pj.armour)
    write.set(card, facts=facts)
    pv = Counter.of(card.pj, "pv")
    settle(write, card, {pv: facts.pv_change}, clamp=[pv])
