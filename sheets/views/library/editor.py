"""Writing a Move. The page, its preview and its buttons that add a row all post to one address."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from rules.move_data import MAX_NAME
from rules.moves import Move
from sheets.actions import library as actions
from sheets.forms.library.moves import ICONS, MoveEditor
from sheets.forms.library.rows import focus, hide_errors, removed_rows, reshaped
from sheets.forms.library.scope import ScopeForm
from sheets.models import CampaignMove, Seat
from sheets.models.library import basic_move, move_version
from sheets.views.access import mc_only, shows_then_acts
from sheets.views.gestures import key_of
from sheets.views.library.index import button, to_library
from sheets.views.navigation import restores_draft
from sheets.views.pages import seat_page


@mc_only
@shows_then_acts
def new(request: HttpRequest, seat: Seat) -> HttpResponse:
    base = Move("move", "")
    if original := _row(seat, request.GET.get("copy", "")):
        name = _("%(name)s (copie)") % {"name": original.move.name}
        base = replace(original.move, name=name[:MAX_NAME], gloss="")
    editing = Editing(request, seat, base)
    scope = ScopeForm(seat.campaign, request.POST or request.GET)
    if editing.ready() and scope.is_valid():
        with scope.refusals():
            actions.add_moves(seat, key_of(request), moves=[editing.editor.move], scope=scope.chosen)
            return to_library(seat, added=1)
    draft = f"library-copy-{original.move_id}" if original else "library-new"
    return editing.answer(scope=scope, title=_("Nouveau Move"), draft=draft)


@mc_only
@shows_then_acts
def edit(request: HttpRequest, seat: Seat, move_id: str) -> HttpResponse:
    row = _row(seat, move_id)
    if row is None and request.method != "POST":
        raise Http404
    # Deleted while its editor was open: saving brings it back, so that nothing typed is lost.
    base = row.move if row else Move(move_id, "")
    editing = Editing(request, seat, base, words_only=basic_move(move_id) is not None)
    campaign = seat.campaign
    scope = ScopeForm.of(campaign, row) if row and not request.POST else ScopeForm(campaign, request.POST)
    seen = request.POST.get("seen", move_version(base))
    theirs = None
    if editing.ready() and scope.is_valid():
        move, key = editing.editor.move, key_of(request)
        with scope.refusals():
            if row:
                actions.edit_move(seat, key, move=move, seen=seen, scope=scope.chosen)
            else:
                actions.add_moves(seat, key, moves=[move], scope=scope.chosen)
            return to_library(seat, f"move-{move_id}")
        if row and seen != move_version(base):
            # The MC is now shown the other version, and may replace it.
            seen, theirs = move_version(base), base
    draft = f"library-move-{move_id}"
    return editing.answer(scope=scope, title=base.name, row=row, seen=seen, theirs=theirs, draft=draft)


restore = button(actions.restore_move, "move", "move-{}")
delete = button(actions.delete_move, "move")


def _row(seat: Seat, move_id: str) -> CampaignMove | None:
    stored = CampaignMove.objects.filter(campaign=seat.campaign, move_id=move_id.replace("\0", "")).first()
    return stored or (CampaignMove(move_id=move_id) if basic_move(move_id) else None)


class Editing:
    """One request to an editor: to open it, refresh its preview, add or remove a row, or save."""

    def __init__(
        self, request: HttpRequest, seat: Seat, base: Move, *, words_only: bool = False, opening: bool = False
    ) -> None:
        self.request, self.seat = request, seat
        # A pasted Move's editor is opened by a POST, which has none of its fields yet.
        posted = "dice" in request.POST or (words_only and request.method == "POST" and not opening)
        data, self.added = reshaped(request.POST) if posted else (None, "")
        self.editor = MoveEditor(base, data, words_only=words_only)
        self.reshaping = "add" in request.POST or "remove" in request.POST
        self.saving = posted and not (self.reshaping or "preview" in request.POST or restores_draft(request))

    def ready(self) -> bool:
        return self.saving and not self.editor.problems

    def answer(self, **context: object) -> HttpResponse:
        editor = self.editor
        context |= {
            "editor": editor,
            "form": editor.form,
            "problems": editor.problems if self.saving or editor.move.name else [],
            "icons": ICONS,
            "removed": removed_rows(editor.data),
        }
        focus(editor.all_forms(), self.added)
        if not self.saving:
            hide_errors(editor.all_forms())
        if "preview" in self.request.POST:
            return render(self.request, "library/editor_preview.html", context)
        if self.reshaping:
            return render(self.request, "library/editor_reshaped.html", context)
        return seat_page(
            self.request, self.seat, "library/editor.html", context, status=422 if self.saving else 200
        )
