"""Markdown files into the Carnet: the upload, then its preview."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from sheets import limits
from sheets.archive.markdown import pending
from sheets.forms.archive import AcceptNotesForm, ImportNotesForm
from sheets.models import Page, PageKind, Seat
from sheets.models.mentions import name_key
from sheets.views.access import mc_only, shows_then_acts
from sheets.views.archive.progress import follow
from sheets.views.gestures import key_of
from sheets.views.pages import seat_page

_STEPS_PER_REPORT = 5


@mc_only
@shows_then_acts
def upload(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    form = ImportNotesForm(request.POST, request.FILES) if request.method == "POST" else ImportNotesForm()
    return follow(request, form, _steps(seat, form)) or _upload_page(request, seat, form)


@mc_only
@shows_then_acts
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = AcceptNotesForm(request.POST if request.method == "POST" else None)
    if "cancel" in request.POST:
        pending.discard(seat)
        return redirect("import-carnet", seat.slug)
    if form.is_valid():
        with form.refusals():
            pending.accept(seat, key_of(request), **form.arguments())
            return redirect("carnet", seat.slug)
    waiting = pending.preview_for(seat)
    if waiting is None:
        return _upload_page(request, seat, ImportNotesForm(), refused=form if form.errors else None)
    taken = set(Page.objects.nameable_by(seat).values_list("key", flat=True))
    context = {
        "form": form,
        "preview": waiting,
        "kinds": PageKind.choices,
        "namesakes": [page.name for page in waiting.pages if name_key(page.name) in taken],
    }
    return seat_page(request, seat, "archive/notes_preview.html", context, status=422 if form.errors else 200)


def _steps(seat: Seat, form: ImportNotesForm) -> Iterator[float | str]:
    if form.is_valid():
        with form.refusals():
            uploads = [(file.name, file.file) for file in form.cleaned_data["file"]]
            for step, share in enumerate(pending.receive(seat, uploads)):
                if step % _STEPS_PER_REPORT == 0:
                    yield round(share, 3)
            yield reverse("import-preview", args=[seat.slug])


def _upload_page(
    request: HttpRequest, seat: Seat, form: ImportNotesForm, refused: AcceptNotesForm | None = None
) -> HttpResponse:
    context = {"form": form, "refused": refused, "limits": limits}
    return seat_page(
        request, seat, "archive/notes.html", context, status=422 if form.errors or refused else 200
    )
