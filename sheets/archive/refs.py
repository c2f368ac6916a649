"""Which ref names which row, in a campaign that is being imported."""

from typing import NamedTuple

from django.db.models import Model
from django.utils.translation import gettext as _

from sheets.archive.faults import Wrong, printable
from sheets.models import PJ, Campaign, MoveRevision
from sheets.models.counters import Counter


class Known(NamedTuple):
    model: type[Model]
    pk: int = 0
    kind: str = ""


class Refs:
    def __init__(self, *, entries: int) -> None:
        self.entries = entries
        self.known: dict[int, Known] = {0: Known(Campaign)}
        self.pjs: dict[int, PJ] = {}
        self.revisions: list[MoveRevision] = []

    def claim(self, ref: int, known: Known) -> None:
        if ref in self.known:
            raise Wrong("ref", _("le numéro %(ref)d sert déjà ailleurs") % {"ref": ref})
        self.known[ref] = known

    def find(self, path: str, ref: int, model: type[Model], *kinds: str) -> Known:
        known = self.known.get(ref)
        if known is None or known.model is not model or (kinds and known.kind not in kinds):
            words = {"ref": ref, "what": "/".join(kinds) or model.__name__.lower()}
            raise Wrong(path, _("le numéro %(ref)d ne désigne rien du type %(what)s") % words)
        return known

    def pk(self, path: str, ref: int | None, model: type[Model], *kinds: str) -> int | None:
        return None if ref is None else self.find(path, ref, model, *kinds).pk

    def revision(self, place: int | None) -> MoveRevision | None:
        if place is not None and place > len(self.revisions):
            raise Wrong("revision", _("le maximum est %(le)s") % {"le": len(self.revisions)})
        return None if place is None else self.revisions[place - 1]

    def entry(self, path: str, number: int) -> None:
        if number > self.entries:
            raise Wrong(path, _("le journal n’a pas d’entrée %(number)d") % {"number": number})

    def counter(self, path: str, name: str) -> Counter:
        try:
            counter = Counter.parse(name)
        except ValueError:
            counter = None
        if counter is None or str(counter) != name:
            raise Wrong(f"{path}.{printable(name)}", _("ce compteur est inconnu"))
        self.find(f"{path}.{printable(name)}", counter.ref, counter.model)
        return counter
