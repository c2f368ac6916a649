"""Writing a lien. It is then edited like any text, and removed like any row."""

from dataclasses import replace

from django.utils.translation import gettext as _

from rules.text import fold
from sheets.actions.journal import action
from sheets.actions.ledger import settle
from sheets.actions.refusals import NotYours, Refusal
from sheets.actions.write import Write
from sheets.models import Audience, Card
from sheets.models.counters import Counter
from sheets.models.facts import Change
from sheets.models.lien import Lien, NamedLien, liens_of

MOST_ON_A_PJ = 60


@action
def add_lien(
    write: Write, *, pj: int, other: int | None = None, name: str = "", text: str = "", secret: bool = False
) -> None:
    """With the PJ of the party whose ref is `other`, or else with whoever is called `name`."""
    who, party = write.pj(pj), write.table.party
    lien = Lien(pj=who, name=name, text=text, secret=secret, present=0)
    lien.other = next((each for each in party if each.ref == other), None) if other else lien.about(party)
    if other and lien.other in (None, who):
        raise NotYours
    new = NamedLien(lien, lien.other)
    lien.name = new.name
    if not lien.name:
        raise Refusal(_("Avec qui ? Il faut un nom."), field="name")
    written = liens_of(write.table, who)
    if any((each.other, fold(each.name)) == (new.other, fold(new.name)) for each in written):
        message = _("Il y a déjà un lien avec %(name)s : modifie-le sur la fiche.") % {"name": new.name}
        raise Refusal(message, field="text")
    if len(written) >= MOST_ON_A_PJ:
        raise Refusal(_("Un PJ a %(most)d liens au plus.") % {"most": MOST_ON_A_PJ})
    card = write.new_card(Change(), pj=who, **write.audience(secret=not lien.shown))
    settle(write, card, {Counter.of(write.add(lien), "present"): 1})


@action
def set_secret(write: Write, *, lien: int, secret: bool) -> None:
    """The table also loses the cards that told of a lien that becomes secret."""
    row = write.get(Lien, lien)
    write.require_control(row)
    write.set(row, secret=secret)
    if secret:
        told = str(Counter.of(row, "present"))
        for card in write.find(Card, kind=Change.kind, audience=Audience.TABLE, applied__has_key=told):
            facts = replace(card.facts_of(Change), withdrawn=True)
            write.set(card, facts=facts, **write.audience_of(row.pj, secret=True))
