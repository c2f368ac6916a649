"""From records to rows, for what a campaign, a PJ and a pack have in common."""

import base64
from typing import Any

from django.utils.translation import gettext as _

from rules.book import plain_rolls
from sheets.actions import pictures
from sheets.actions.gear import NewItem
from sheets.actions.refusals import Refusal
from sheets.archive import schema
from sheets.archive.faults import Wrong
from sheets.models import PJ, Archetype
from sheets.models.serial import dump, load


def columns(record: schema.Shape, *without: str) -> dict[str, Any]:
    return {name: value for name, value in vars(record).items() if name not in without}


def read_pj(record: schema.Shape) -> tuple[PJ, bytes | None]:
    """A PJ with no seat yet, and its portrait."""
    pj = PJ(**columns(record, "attributes", "portrait", "seat", "lent_to"))
    for code, value in record.attributes.items():
        setattr(pj, code.lower(), value)
    if not record.portrait:
        return pj, None
    try:
        return pj, pictures.adopt(base64.b64decode("".join(record.portrait.split()), validate=True))
    except Refusal as refusal:
        raise Wrong("portrait", str(refusal).rstrip(".")) from None
    except ValueError:
        raise Wrong("portrait", _("il faut une image en base64")) from None


def read_archetype(record: schema.Shape) -> Archetype:
    gear = [dump(load(NewItem, columns(item))) for item in record.gear]
    return Archetype(**columns(record, "gear"), gear=gear)


def check_move_id(path: str, move_id: str) -> None:
    if any(move.id == move_id for move in plain_rolls()):
        raise Wrong(path, _("cet id est réservé"))
