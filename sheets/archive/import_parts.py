"""A PJ, or a pack of Moves and archetypes, added to a campaign. Nothing that it holds is overwritten."""

from django.utils.translation import gettext as _

from sheets.archive.document import Document
from sheets.archive.faults import BadFile
from sheets.archive.import_pack import import_pack, read_pack
from sheets.archive.import_pj import import_pj, read_newcomer
from sheets.archive.parts import Report
from sheets.models import Seat


def import_part(seat: Seat, key: str | None, document: Document) -> Report:
    report = Report()
    if document.kind == "pj":
        import_pj(seat, key, newcomer=read_newcomer(document), report=report)
    elif document.kind == "pack":
        if not seat.is_mc:
            raise BadFile(_("Ce fichier est un pack de Moves : c’est au MC de l’importer."))
        import_pack(seat, key, pack=read_pack(document), report=report)
    else:
        raise BadFile(
            _("Ce fichier contient une campagne entière : importe-la depuis l’accueil, comme nouvelle table.")
        )
    return report
