"""The backups, on the host's page."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from sheets.hosting import backup
from sheets.hosting.auto_backup import files, schedule
from sheets.hosting.auto_backup.watcher import watcher
from sheets.views.access import only_acts
from sheets.views.host.access import host_only

# Less than a form's script waits for its answer.
WAIT_SECONDS = 8
MOST_LISTED = 40


def context() -> dict[str, object]:
    """What `host/backups.html` shows."""
    saved = files.saved()
    # What a restore has replaced is not the campaigns of today.
    latest = next((each for each in saved if each.reason != files.Reason.RESTORE), None)
    return {
        "backups": {
            "on": schedule.is_on(),
            "busy": watcher.is_busy,
            "failure": watcher.failure,
            "latest": latest,
            "behind": latest and schedule.changed_since(latest.made_at),
            "others": [each for each in saved if each != latest][:MOST_LISTED],
            "folder": backup.folder(),
            "most": files.MOST,
            "most_bytes": files.MOST_BYTES,
            "fewest": files.FEWEST,
        }
    }


@host_only
def download(request: HttpRequest, name: str) -> FileResponse:
    path = next((each.path for each in files.saved() if each.path.stem == name), None)
    if path is None:
        raise Http404
    try:
        # The response closes it.
        file = path.open("rb")
    except FileNotFoundError:
        raise Http404 from None
    response = FileResponse(
        file, as_attachment=True, filename=f"tablee-{path.name}", content_type="application/vnd.sqlite3"
    )
    response.block_size = 1 << 16
    return response


@host_only
@only_acts
def back_up_now(request: HttpRequest) -> HttpResponse:
    watcher.back_up_now(wait_seconds=WAIT_SECONDS)
    return _back()


@host_only
@only_acts
def turn(request: HttpRequest, *, on: bool) -> HttpResponse:
    watcher.turn(on=on)
    return _back()


def _back() -> HttpResponse:
    return redirect(f"{reverse('host')}#backups")
