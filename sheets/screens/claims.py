"""The requests to get back in that a seat may answer: every one for an MC, and its own for a player."""

from collections.abc import Iterator

from markupsafe import Markup

from sheets.models import Claim, Seat
from sheets.models.claim import recent_claims
from sheets.models.seat import names_told_apart
from sheets.models.table import Table, derived
from sheets.models.topics import Topic
from sheets.screens.drawing import draw_macro
from sheets.screens.parts import Part, Viewer


@derived
def _waiting(table: Table, /) -> list[Claim]:
    return list(recent_claims(table.campaign).filter(state=Claim.State.WAITING))


class ClaimsPart(Part):
    """Never cached, since a claim expires with no write. On an open page, claims.js hides it then."""

    def html(self, viewer: Viewer) -> str:
        table, seat, version = viewer.table, viewer.seat, self._version(viewer)
        waiting = _waiting(table) if version else []
        inner = ""
        if claims := [each for each in waiting if seat.is_mc or each.seat_id == seat.pk]:
            inner = viewer.draw(self.template, {"claims": claims, "names": names_told_apart(table.all(Seat))})
        return draw_macro("macros/envelopes.html", "part", self.id, version, Markup(inner))

    def news(self, viewer: Viewer, since: int) -> Iterator[str]:
        if self._version(viewer) > since:
            yield self.html(viewer)

    def _version(self, viewer: Viewer) -> int:
        if not viewer.table.version([Topic.CLAIMS]):
            return 0
        # A claim marks its seat, so a player is sent nothing when someone asks for another.
        return viewer.table.version(self.topics) if viewer.seat.is_mc else viewer.seat.version


CLAIMS = ClaimsPart("claims", "table/claims.html", [Topic.CLAIMS, Topic.SEAT_NAMES])
