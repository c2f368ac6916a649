"""A new campaign from another's preparation."""

from tempfile import SpooledTemporaryFile

from django.db import transaction

from sheets import limits
from sheets.actions.seats import Device, create_campaign
from sheets.archive.document import open_archive
from sheets.archive.export import PACK_PARTS, export_pack
from sheets.archive.import_pack import import_pack, read_pack
from sheets.archive.parts import Report
from sheets.models import Campaign, Seat


def copy_campaign(seat: Seat, *, name: str, device: Device | None, key: str | None = None) -> Seat:
    """Gives the new MC's seat. The copy goes through a pack, which can hold nothing that was played."""
    with SpooledTemporaryFile(1 << 20) as file:
        export_pack(seat, file, [part for part in PACK_PARTS if part != "house"])
        with open_archive(file, most_bytes=limits.CAMPAIGN_FILE) as document:
            pack = read_pack(document)
            with transaction.atomic():
                mc = create_campaign(name=name, device=device, key=key)
                # A form that is sent twice finds the campaign that it has already filled.
                untouched = Campaign.objects.filter(pk=mc.campaign_id, last_entry=1)
                old = seat.campaign
                if untouched.update(house_rules=old.house_rules, usual_marqueurs=old.usual_marqueurs):
                    import_pack(mc, None, pack=pack, report=Report())
    return mc
