"""The table's screen. It has no seat, and reads only what the whole table knows."""

from django.utils.translation import get_language

from sheets.models import Adversary, Audience, Card, CardKind, Clock, Page, Seat, stage
from sheets.models.etats import etats_of
from sheets.models.facts import Shown
from sheets.models.table import Table
from sheets.models.television import Television
from sheets.models.topics import Topic
from sheets.screens.carnet import Reader
from sheets.screens.parts import Context, Part, Viewer
from sheets.screens.roll_card import RollCard
from sheets.screens.screen import Screen

# In place of a seat's id. No row has it, and unlike None it equals no empty column.
NO_SEAT = 0
# How far back the last page shown is looked for, among those taken back from single players.
_LAST_SHOWN = 50


def shown_page(table: Table, television: Television) -> Page | None:
    """The last one shown to the table, until it is taken back or the scene changes.

    One from an earlier game session gives way to the scene too.
    """
    cards = table.query(Card).filter(ref__gt=television.cleared)
    if stage.current_scene(table):
        cards = cards.filter(session=table.campaign.session)
    cards = cards.filter(kind__in=[CardKind.SHOWN, CardKind.SCENE], recipient=None, undone=False)
    for card in cards.order_by("-ref")[:_LAST_SHOWN]:
        if not isinstance(card.facts, Shown):
            return None
        if not card.facts.reader:
            known = table.query(Page).filter(ref=card.page or 0, present=True, revealed=True)
            return known.first() if card.shown else None
    return None


def _picture_of(page: Page | None) -> int:
    return page.picture_ref() if page and page.revealed else 0


def _stage(viewer: Viewer, television: Television) -> Context:
    table = viewer.table
    if page := shown_page(table, television):
        picture, reader = _picture_of(page), Reader(viewer.seat, [page.mentions])
        text, caption = "" if picture else reader.html(page.text, page.mentions), reader.summary(page)
        return {"shown": True, "name": page.name, "picture": picture, "caption": caption, "text": text}
    scene = stage.current_scene(table)
    place = stage.place_of(table, scene)
    named = place.name if scene and place and place.revealed and place.name != scene.name else ""
    return {"name": scene.name if scene else "", "picture": _picture_of(place), "caption": named}


def _roll(viewer: Viewer) -> Context:
    table = viewer.table
    rolls = table.query(Card).filter(kind__in=[CardKind.ROLL, CardKind.FREE_ROLL], undone=False)
    last = rolls.filter(session=table.campaign.session, audience=Audience.TABLE).order_by("-ref")[:1]
    for card in table.read(last):
        roll = RollCard(table, card) if card.is_roll else None
        return {"card": card, "c": f"c{card.ref}", "facts": card.facts, "roll": roll}
    return {"card": None}


def _clocks(viewer: Viewer) -> Context:
    return {"clocks": [each.public_part() for each in stage.on_stage(viewer.table, Clock) if each.shown]}


def _foes(viewer: Viewer) -> Context:
    """By name, how many are still standing."""
    standing: dict[str, int] = {}
    for foe in stage.on_stage(viewer.table, Adversary):
        if foe.shown:
            standing[foe.name] = standing.get(foe.name, 0) + (not foe.down)
    return {"foes": standing}


def _party(viewer: Viewer) -> Context:
    """The dead stay only while nobody else of their player's is alive."""
    table = viewer.table
    playing = {pj.seat_id for pj in table.living}
    party = [pj for pj in table.party if not pj.dead or pj.seat_id not in playing]
    return {"party": [(pj.public_part(), etats_of(table, pj)) for pj in party]}


def _parts(television: Television) -> tuple[Part, ...]:
    staged = Topic.SCENES, Topic.KNOWN_PAGES, Topic.SHOWN, Topic.SESSION, Topic.CAMPAIGN, Topic.TELEVISION
    return tuple(
        Part(f"tv-{name}", f"television/{name}.html", topics, context=context, shared=True)
        for name, topics, context in (
            ("stage", staged, lambda viewer: _stage(viewer, television)),
            ("roll", (Topic.TABLE_ROLLS, Topic.SESSION, Topic.PJ_NAME, Topic.NEXT_GAME), _roll),
            ("clocks", (Topic.CLOCKS, Topic.STAGE), _clocks),
            ("foes", (Topic.ADVERSARIES, Topic.STAGE), _foes),
            ("party", (Topic.ROSTER, Topic.GAUGES, Topic.ETATS), _party),
            (
                "cover",
                (Topic.CAMPAIGN, Topic.SEATS, Topic.TELEVISION),
                lambda _viewer: {"inviting": television.inviting},
            ),
        )
    )


class TelevisionScreen(Screen):
    """Drawn for a seat that is stored nowhere, plays nobody and was told nothing."""

    def __init__(self, table: Table, television: Television) -> None:
        television.campaign = table.campaign
        self.table, self.name, self.pj = table, "tv", None
        self.seat = Seat(NO_SEAT, campaign=table.campaign, ref=0, rights_changed=television.language_changed)
        self.viewer = Viewer(table, self.seat, get_language() or "")
        self.parts = _parts(television)

    @property
    def allowed(self) -> bool:
        return True
