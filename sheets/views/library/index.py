"""The library's entry page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from rules.book import basic_moves
from rules.marqueurs import split_marqueurs
from rules.text import fold
from sheets.actions import library as actions
from sheets.forms.fields import Form
from sheets.forms.library.archetypes import MarqueurForm
from sheets.models import PJ, Archetype, CampaignMove, Item, Marqueur, Seat
from sheets.models.library import campaign_moves
from sheets.views.access import View, mc_only, only_acts
from sheets.views.gestures import Action, key_of
from sheets.views.pages import seat_page

SUGGESTED_MARQUEURS = 20


@mc_only
@only_acts
def hide(request: HttpRequest, seat: Seat) -> HttpResponse:
    hidden = "hide" in request.POST
    move = request.POST.get("hide" if hidden else "show", "").replace("\0", "")
    return _act_then_return(request, seat, actions.hide_move, f"move-{move}", move=move, hidden=hidden)


def button(action: Action, argument: str, anchor: str = "") -> View:
    """The view of an action whose one `argument` is in the URL. That also fills in `anchor`."""

    def view(request: HttpRequest, seat: Seat, **named: object) -> HttpResponse:
        (value,) = named.values()
        return _act_then_return(request, seat, action, anchor.format(value), **{argument: value})

    return mc_only(only_acts(view))


def _act_then_return(
    request: HttpRequest, seat: Seat, action: Action, anchor: str, **arguments: object
) -> HttpResponse:
    """For a button with no field of its own: a refusal shows at the top of the library."""
    form = Form({})
    with form.refusals():
        action(seat, key_of(request), **arguments)
        return to_library(seat, anchor)
    return library_page(request, seat, status=422, refused=form)


def to_library(seat: Seat, anchor: str = "", **query: int) -> HttpResponse:
    return redirect(reverse("library", args=[seat.slug], query=query, fragment=anchor[:80] or None))


def library_page(request: HttpRequest, seat: Seat, *, status: int = 200, **forms: Form) -> HttpResponse:
    campaign = seat.campaign
    rows = {row.move_id: row for row in campaign_moves(campaign)}
    basic = [rows.pop(move.id, CampaignMove(move_id=move.id)) for move in basic_moves()]
    archetypes = sorted(Archetype.objects.filter(campaign=campaign), key=lambda each: fold(each.name))
    glossary = sorted(Marqueur.objects.filter(campaign=campaign), key=lambda each: fold(each.name))
    added = request.GET.get("added", "")
    context = {
        "basic": basic,
        "own": list(rows.values()),
        "pjs": list(PJ.objects.filter(campaign=campaign).only("ref", "name")),
        "archetypes": archetypes,
        "glossary": glossary,
        "undefined": _undefined(seat, glossary),
        "marqueur_form": MarqueurForm(),
        "added": int(added) if added.isdecimal() and len(added) < 6 else 0,
        **forms,
    }
    return seat_page(request, seat, "library/index.html", context, status=status)


library = mc_only(library_page)


def _undefined(seat: Seat, glossary: list[Marqueur]) -> list[str]:
    """The Marqueurs on the PJs' gear that the glossary does not explain yet."""
    lines = Item.objects.filter(campaign=seat.campaign, present=1).values_list("marqueurs", flat=True)
    used = {fold(name): name for line in lines for name in split_marqueurs(line)}
    missing = used.keys() - {fold(each.name) for each in glossary}
    return [used[name] for name in sorted(missing)[:SUGGESTED_MARQUEURS]]
