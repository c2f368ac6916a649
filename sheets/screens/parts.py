from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

from django.utils.safestring import SafeString

from sheets.screens.drawing import draw_macro, draw_template
from sheets.screens.memo import remembered
from sheets.screens.table import Table


@dataclass(frozen=True)
class Part:
    """A piece of a screen, drawn again whenever one of its topics is touched.

    Seats whose `view` is equal share the same HTML, so `context` may depend on a seat only through `view`.
    """

    table: Table
    id: str
    template: str
    topics: tuple[str, ...]
    context: Callable[[], Mapping[str, object]]
    view: Hashable = None

    @property
    def version(self) -> int:
        return self.table.version(*self.topics)

    @property
    def html(self) -> SafeString:
        campaign = self.table.campaign
        return remembered((campaign.slug, campaign.history, self.id, self.view, self.version), self._draw)

    def _draw(self) -> SafeString:
        inner = draw_template(self.template, {"campaign": self.table.campaign, **self.context()})
        return draw_macro("macros/envelopes.html", "part", self.id, self.version, inner)
