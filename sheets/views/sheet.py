"""Making a PJ, and editing it in place."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.character import SUGGESTED_SPREAD
from rules.dice import parse_dice
from sheets import limits
from sheets.actions import chronique, pjs, texts
from sheets.actions.refusals import Refusal
from sheets.forms.fields import typed_text
from sheets.forms.sheet import NewPJForm
from sheets.models import Archetype, Card, Entry, Seat
from sheets.models.facts import Change
from sheets.models.lien import liens_of
from sheets.models.mentions import without_mentions
from sheets.models.pj import GEAR_LABELS
from sheets.models.table import Table
from sheets.models.tokens import version_of
from sheets.models.wording import change_lines
from sheets.screens.own_moves import everyday_moves
from sheets.screens.panels import hints
from sheets.screens.sheet import moves_for_items
from sheets.views.access import controlled_pj, only_acts, seated, shows_then_acts
from sheets.views.gestures import Gesture, acts, key_of
from sheets.views.pages import seat_page

SHOWN_PURCHASES = 100


@seated
@shows_then_acts
def new_pj(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = NewPJForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with form.refusals():
            return _to_the_sheet(seat, pjs.create_pj(seat, key_of(request), **form.arguments()))
    return _lobby(request, seat, form)


@seated
@only_acts
def pick_pj(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    try:
        return _to_the_sheet(seat, pjs.pick_pj(seat, key_of(request), pj=pj))
    except Refusal as refusal:
        return _lobby(request, seat, NewPJForm(), str(refusal))


def _to_the_sheet(seat: Seat, entry: Entry | None) -> HttpResponse:
    return redirect("play", seat.slug, entry.pj.ref) if entry and entry.pj else redirect("table", seat.slug)


def _lobby(request: HttpRequest, seat: Seat, form: NewPJForm, refusal: str = "") -> HttpResponse:
    table = Table(seat.campaign)
    context = {
        "form": form,
        "refusal": refusal,
        "attributes": [(form[code], hint) for code, hint in hints(table.house).items()],
        "spread": SUGGESTED_SPREAD,
        "ready_made": [] if seat.is_mc else [pj for pj in table.reserve if not pj.dead],
        "played": [pj for pj in table.played_by(seat) if not pj.dead],
        "archetypes": table.all(Archetype),
    }
    status = 422 if form.errors or refusal else 200
    return seat_page(request, seat, "sheet/new.html", context, status=status)


@seated
@acts
def text(gesture: Gesture) -> Entry | None:
    """Save one text, named as in `pj-3-notes`, `card-12-answer-0` or `session-2-title`."""
    post = gesture.request.POST
    named = re.fullmatch(r"([a-z]+)-([0-9]{1,9})-([a-z0-9-]{1,30})", post.get("text", ""))
    if not named:
        raise Http404
    kind, ref, field = named[1], int(named[2]), named[3]
    value, seen = typed_text(post.get("value", ""), limits.PROSE).strip("\n"), post.get("seen", "")
    if field == "formula" and value.strip():
        value = str(parse_dice(value))
    if kind == "card" and field.startswith(("answer-", "line")):
        # An answer is plain text, so it keeps the words of a mention and not the name behind them.
        value = without_mentions(value)
    gesture.headers["Tablee-Version"] = version_of(value)
    if kind == "session":
        return chronique.write_chapter(
            gesture.seat, gesture.key, session=ref, field=field, value=value, seen=seen
        )
    if kind == "card":
        return texts.edit_card(gesture.seat, gesture.key, card=ref, field=field, value=value, seen=seen)
    return texts.edit_text(gesture.seat, gesture.key, kind=kind, ref=ref, field=field, value=value, seen=seen)


@seated
def purchases(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    table = Table(seat.campaign)
    who = controlled_pj(table, seat, pj)
    cards = (
        Card.objects.visible_to(seat).standing().filter(pj=who, kind=Change.kind, stored_facts__reason="xp")
    )
    lines = [(card, change_lines(card)) for card in table.read(cards.order_by("-ref")[:SHOWN_PURCHASES])]
    return render(request, "sheet/purchases.html", {"purchases": lines})


@seated
def new_item(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    table = Table(seat.campaign)
    who = controlled_pj(table, seat, pj)
    context = {"pj": who, "kinds": GEAR_LABELS, "moves": moves_for_items(table.moves(who, asked=seat.is_mc))}
    return render(request, "sheet/new_item.html", context)


@seated
def new_lien(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    table = Table(seat.campaign)
    who = controlled_pj(table, seat, pj)
    linked = [who, *(lien.other for lien in liens_of(table, who))]
    context = {"pj": who, "others": [other for other in table.party if other not in linked]}
    return render(request, "sheet/new_lien.html", context)


@seated
def order(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    table = Table(seat.campaign)
    who = controlled_pj(table, seat, pj)
    return render(request, "player/order.html", {"pj": who, "moves": everyday_moves(table, who)})


@seated
@acts
def arrange(gesture: Gesture, pj: int) -> Entry | None:
    moves = gesture.request.POST.get("moves", "").split()
    return pjs.arrange_moves(gesture.seat, gesture.key, pj=pj, moves=moves)
