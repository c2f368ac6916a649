"""From a pasted text, through a preview that the MC corrects, to the library."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from sheets.actions import library as actions
from sheets.forms.library.paste import ADD, REWORD, Paste
from sheets.forms.library.scope import ScopeForm
from sheets.models import Seat
from sheets.models.library import campaign_moves, move_version
from sheets.views.access import mc_only, only_acts, shows_then_acts
from sheets.views.gestures import key_of, recorded
from sheets.views.library.editor import Editing
from sheets.views.library.index import to_library
from sheets.views.pages import seat_page


@mc_only
@shows_then_acts
def paste(request: HttpRequest, seat: Seat) -> HttpResponse:
    # A second click finds its own Moves « already in the library ».
    if recorded(seat, key_of(request)):
        return to_library(seat)
    pasted = _read(request, seat)
    scope = ScopeForm(seat.campaign, request.POST or request.GET)
    if "save" not in request.POST:
        return _page(request, seat, pasted, scope)
    if pasted.unmapped:
        scope.add_error(
            None, _("Dis par quoi remplacer : %(codes)s.") % {"codes": ", ".join(pasted.unmapped)}
        )
    elif not pasted.count:
        scope.add_error(None, _("Il n’y a aucun Move à enregistrer."))
    if scope.is_valid():
        with scope.refusals():
            moves, rewordings = pasted.moves(ADD), pasted.moves(REWORD)
            actions.add_moves(seat, key_of(request), moves=moves, rewordings=rewordings, scope=scope.chosen)
            return to_library(seat, added=pasted.count)
    return _page(request, seat, pasted, scope, status=422)


@mc_only
@only_acts
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "library/paste_preview.html", {"paste": _read(request, seat)})


@mc_only
@shows_then_acts
def correct(request: HttpRequest, seat: Seat, move_id: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("library-paste", seat.slug)
    pasted = _read(request, seat)
    scope = ScopeForm(seat.campaign, request.POST)
    if entry := pasted.editable(move_id):
        move = entry.move
        words_only = entry.choice == REWORD
        editing = Editing(request, seat, move, words_only=words_only, opening="seen" not in request.POST)
        if not editing.ready():
            carried = [*pasted.carried(), *scope.carried()]
            seen = request.POST.get("seen", move_version(move))
            return editing.answer(
                title=move.name, carried=carried, seen=seen, draft=f"library-paste/{move_id}"
            )
        pasted.correct(move_id, editing.editor.move)
    return _page(request, seat, pasted, scope)


def _read(request: HttpRequest, seat: Seat) -> Paste:
    return Paste(request.POST, campaign_moves(seat.campaign))


def _page(
    request: HttpRequest, seat: Seat, pasted: Paste, scope: ScopeForm, status: int = 200
) -> HttpResponse:
    return seat_page(request, seat, "library/paste.html", {"scope": scope, "paste": pasted}, status=status)
