from collections.abc import Callable
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO

from django.http import FileResponse, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.text import slugify

from rules.text import fold
from sheets.archive.export import PACK_PARTS, export_campaign, export_pack, export_pj
from sheets.archive.markdown.export import export_carnet
from sheets.archive.spreadsheet import export_journal
from sheets.models import PJ, Seat
from sheets.views.access import mc_only, seated

_TYPES = {"json": "application/json", "csv": "text/csv; charset=utf-8", "zip": "application/zip"}


@mc_only
def campaign(request: HttpRequest, seat: Seat) -> FileResponse:
    return _download(partial(export_campaign, seat), seat.campaign.name, "json")


@mc_only
def pack(request: HttpRequest, seat: Seat) -> FileResponse:
    parts = [part for part in PACK_PARTS if part in request.GET.getlist("with")] or ["moves"]
    return _download(partial(export_pack, seat, parts=parts), f"{seat.campaign.name} pack", "json")


@seated
def carnet(request: HttpRequest, seat: Seat) -> FileResponse:
    response = _download(partial(export_carnet, seat), f"{seat.campaign.name} carnet", "zip")
    # It is compressed already.
    response["Content-Encoding"] = "identity"
    return response


@seated
def one_pj(request: HttpRequest, seat: Seat, pj: int) -> FileResponse:
    name = get_object_or_404(PJ, campaign=seat.campaign, ref=pj).name
    return _download(partial(export_pj, seat, pj), name, "json")


@seated
def journal(request: HttpRequest, seat: Seat) -> FileResponse:
    return _download(partial(export_journal, seat), f"{seat.campaign.name} journal", "csv")


def file_stem(name: str) -> str:
    return slugify(fold(name)) or "tablee"


def _download(write: Callable[[IO[bytes]], None], name: str, extension: str) -> FileResponse:
    """Written out first: a failure is then an error page, never half a file that looks like a backup."""
    file = SpooledTemporaryFile(1 << 20)  # noqa: SIM115 (the response closes it)
    try:
        write(file)
    except BaseException:
        file.close()
        raise
    file.seek(0)
    filename = f"{file_stem(name)}-{timezone.now():%Y-%m-%d}.{extension}"
    response = FileResponse(file, as_attachment=True, filename=filename, content_type=_TYPES[extension])
    response.block_size = 1 << 16
    return response
