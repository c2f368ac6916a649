"""The Carnet's records, beyond what follows from their columns."""

import base64
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from sheets.actions import pictures
from sheets.actions.refusals import Refusal
from sheets.archive import schema
from sheets.archive.faults import Wrong
from sheets.archive.refs import Refs
from sheets.models import Audience, Campaign, Page, Picture, Seat, Theory
from sheets.models.mentions import note_name

_AT_ONCE = 10


def picture_records(campaign: Campaign, **filters: object) -> Iterator[dict[str, Any]]:
    chosen = Picture.objects.filter(campaign=campaign, **filters)
    rows = chosen.values_list("ref", "page__ref", "thumbnail", "image")
    for ref, page, *images in rows.iterator(_AT_ONCE):
        thumbnail, image = (base64.b64encode(each).decode() for each in images)
        yield {"ref": ref, "page": page, "thumbnail": thumbnail, "image": image}


def read_picture(record: schema.Shape) -> pictures.Fitted:
    try:
        texts = ("".join(each.split()) for each in (record.image, record.thumbnail))
        return pictures.adopt_fitted(*(base64.b64decode(each, validate=True) for each in texts))
    except Refusal as refusal:
        raise Wrong("image", str(refusal).rstrip(".")) from None
    except ValueError:
        raise Wrong("image", _("il faut une image en base64")) from None


def page_of_note(record: schema.Shape) -> Page:
    """For a note's card, in a file from before the Carnet."""
    return Page(
        name=note_name(record.text),
        text=record.text,
        revealed=record.audience == Audience.TABLE,
        readers={str(record.recipient): record.session} if record.recipient else {},
    )


def complete(row: Page | Theory, refs: Refs) -> None:
    """Check what a row's JSON columns name, and fill in those that a file leaves out."""
    for reader in row.readers if isinstance(row, Page) else ():
        refs.find("readers", int(reader), Seat)
    vars(row).update(row.derived())
