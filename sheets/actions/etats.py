"""Giving an état. Removing one is a change of its `present` counter, like any other."""

from django.utils.translation import gettext as _

from rules.text import fold
from sheets.actions.journal import action
from sheets.actions.ledger import settle
from sheets.actions.refusals import NotYours, Refusal, refuse_if_dead
from sheets.actions.write import Write
from sheets.models import PJ, Etat
from sheets.models.counters import Counter
from sheets.models.etats import MOST_ETATS, etats_of
from sheets.models.facts import Change


@action
def add_etat(write: Write, *, pj: int, line: str = "", like: int | None = None) -> None:
    """From a typed line, or `like` one that was used before."""
    who = write.pj(pj)
    refuse_if_dead(who)
    if like is None:
        wanted = Etat.from_line(line, write.table.moves(who))
    else:
        used = write.get(Etat, like)
        if not (used.shown or write.seat.controls(used.pj)):
            raise NotYours
        wanted = used.copy()
    row = row_for(write, who, wanted)
    if row.present:
        words = {"name": who.name, "etat": row}
        message = _("%(name)s a déjà « %(etat)s ». Pour l’aggraver, retire-le et écris-en un plus fort.")
        raise Refusal(message % words, field="line")
    if len(etats_of(write.table, who)) >= MOST_ETATS:
        message = _("Un PJ a %(most)d états au plus : retires-en un d’abord.")
        raise Refusal(message % {"most": MOST_ETATS}, field="line")
    card = write.new_card(Change(), pj=who, **write.audience(secret=who.in_reserve))
    settle(write, card, {Counter.of(row, "present"): 1})


def row_for(write: Write, pj: PJ, wanted: Etat) -> Etat:
    """A PJ has one row for each état that it ever had, so the cards that give and lift it share a counter."""
    for row in write.find(Etat, pj=pj):
        if row.identity == wanted.identity:
            return row
    wanted.pj, wanted.present = pj, 0
    return write.add(wanted)


def called(write: Write, pj: PJ, line: str) -> list[Etat]:
    """The PJ's rows that have this line's name, whatever their modifier, present or not."""
    name = fold(Etat.from_line(line, write.table.moves(pj)).name)
    return [row for row in write.find(Etat, pj=pj) if fold(row.name) == name]
