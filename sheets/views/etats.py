"""The panel that gives and removes a PJ's états."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language

from rules.errors import RulesError
from sheets.models import PJ, Etat, Seat
from sheets.models.etats import etats_of
from sheets.models.table import Table
from sheets.views.access import controlled_pj, seated

OFFERED = 12
# Among so many of the latest rows, since several PJs may have had the same état.
_READ = 200


@seated
def panel(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    table = Table(seat.campaign)
    who = controlled_pj(table, seat, pj)
    etats = etats_of(table, who)
    context = {
        "pj": who,
        "etats": etats,
        "used": _used_before(table, seat, who),
        "adding": "add" in request.GET,
    }
    return render(request, "etats/panel.html", context)


@seated
def reading(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    """What is understood of a line, as it is typed."""
    table = Table(seat.campaign)
    moves, line = table.moves(controlled_pj(table, seat, pj)), request.GET.get("line", "")
    context: dict[str, object] = {}
    try:
        if line.strip():
            context["etat"] = Etat.from_line(line, moves)
    except RulesError as error:
        context["fault"] = error.text.get(get_language())
    return render(request, "etats/reading.html", context)


def _used_before(table: Table, seat: Seat, pj: PJ) -> list[Etat]:
    held = {etat.identity for etat in etats_of(table, pj)}
    used: dict[object, Etat] = {}
    for etat in table.read(table.query(Etat).order_by("-version")[:_READ]):
        if etat.identity not in held and (etat.shown or seat.controls(etat.pj)):
            used.setdefault(etat.identity, etat)
    return list(used.values())[:OFFERED]
