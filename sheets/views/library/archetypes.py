"""The pages of a rôle, a peuple and a Marqueur."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from rules.moves import Move
from sheets.actions import archetypes as actions
from sheets.forms.library.archetypes import ArchetypeForm, MarqueurForm, NewArchetypeForm
from sheets.forms.library.rows import focus, hide_errors, removed_rows, reshaped
from sheets.models import PJ, Archetype, Marqueur, Seat
from sheets.models.library import campaign_moves, playable
from sheets.screens.sheet import moves_for_items
from sheets.views.access import mc_only, only_acts, shows_then_acts
from sheets.views.gestures import key_of
from sheets.views.library.index import button, library_page, to_library
from sheets.views.navigation import restores_draft
from sheets.views.pages import seat_page


@mc_only
@only_acts
def add(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = NewArchetypeForm(request.POST)
    if form.is_valid():
        with form.refusals():
            actions.add_archetype(seat, key_of(request), **form.cleaned_data)
            row = Archetype.objects.filter(campaign=seat.campaign, **form.cleaned_data).first()
            return redirect("library-archetype", seat.slug, row.ref) if row else to_library(seat)
    slot = "peuple_form" if request.POST.get("kind") == "peuple" else "role_form"
    return library_page(request, seat, status=422, **{slot: form})


@mc_only
@shows_then_acts
def edit(request: HttpRequest, seat: Seat, ref: int) -> HttpResponse:
    row = get_object_or_404(Archetype, campaign=seat.campaign, ref=ref)
    data, added = reshaped(request.POST)
    form = ArchetypeForm(data) if request.method == "POST" else ArchetypeForm.of(row)
    removed = removed_rows(data)
    if "add" in data or "remove" in data:
        hide_errors(form.gear)
        focus(form.gear, added)
        return render(request, "library/gear.html", {"form": form, "removed": removed, **_moves(row)})
    saving = request.method == "POST" and not restores_draft(request)
    if restores_draft(request):
        hide_errors([form, *form.gear])
    if saving and form.is_valid():
        gear = [each.item() for each in form.gear]
        with form.refusals():
            actions.edit_archetype(seat, key_of(request), archetype=ref, gear=gear, **form.cleaned_data)
            if (then := data.get("then")) in ("library-paste", "library-new"):
                return redirect(reverse(then, args=[seat.slug], query={"scope": f"archetype-{ref}"}))
            return to_library(seat, f"archetype-{ref}")
    context = {
        "row": row,
        "form": form,
        "seen": _seen(request, form, row),
        "removed": removed,
        "moves": [each for each in campaign_moves(seat.campaign) if row in each.archetypes],
        **_moves(row),
    }
    return seat_page(request, seat, "library/archetype.html", context, status=422 if saving else 200)


def _moves(row: Archetype) -> dict[str, list[Move]]:
    """What its starting gear may carry: the Moves of a PJ that has only this rôle or peuple."""
    pj = PJ(campaign=row.campaign, **{row.kind: row.name})
    return {"item_moves": moves_for_items(playable(campaign_moves(row.campaign), pj, asked=True))}


@mc_only
@only_acts
def add_marqueur(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = MarqueurForm(request.POST)
    if form.is_valid():
        with form.refusals():
            form.cleaned_data.pop("seen")
            actions.add_marqueur(seat, key_of(request), **form.cleaned_data)
            return to_library(seat, "marqueurs")
    return library_page(request, seat, status=422, marqueur_form=form)


@mc_only
@shows_then_acts
def edit_marqueur(request: HttpRequest, seat: Seat, ref: int) -> HttpResponse:
    row = get_object_or_404(Marqueur, campaign=seat.campaign, ref=ref)
    saved = {name: getattr(row, name) or None for name in ("name", "text", *MarqueurForm.ACTS)}
    form = MarqueurForm(request.POST or None, initial=saved)
    if form.is_valid():
        with form.refusals():
            actions.edit_marqueur(seat, key_of(request), marqueur=ref, **form.cleaned_data)
            return to_library(seat, "marqueurs")
    context = {"row": row, "form": form, "seen": _seen(request, form, row)}
    return seat_page(request, seat, "library/marqueur.html", context, status=422 if request.POST else 200)


delete = button(actions.delete_archetype, "archetype")
delete_marqueur = button(actions.delete_marqueur, "marqueur", "marqueurs")
usual_marqueurs = button(actions.set_usual_marqueurs, "on", "marqueurs")


def _seen(request: HttpRequest, form: ArchetypeForm | MarqueurForm, row: Archetype | Marqueur) -> str:
    """The version that the page starts from, which moves on only once the MC is told of a conflict."""
    return row.fingerprint if form.has_error("seen") else request.POST.get("seen", row.fingerprint)
