from django.utils.translation import gettext as _

from rules.dice import Formula
from sheets.actions import dice
from sheets.actions.journal import action
from sheets.actions.refusals import Refusal, refuse_if_dead
from sheets.actions.write import Write
from sheets.models.facts import FreeRoll


@action
def roll_freely(write: Write, *, pj: int, formula: Formula, text: str = "", secret: bool = False) -> None:
    """It moves no counter, and leaves Destin open on the PJ's last roll."""
    who = write.pj(pj)
    refuse_if_dead(who)
    if not formula.pools:
        raise Refusal(_("Il faut au moins un dé, comme dans 1d20."), field="formula")
    facts = FreeRoll(str(formula), tuple(map(dice.face, formula.sides)))
    card = write.new_card(facts, pj=who, text=text, **write.audience(secret=secret or who.in_reserve))
    write.acted(who, card)
