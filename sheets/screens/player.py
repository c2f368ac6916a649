"""The screen from which one PJ is played."""

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from rules.book import plain_rolls
from rules.character import has_lien
from rules.moves import Move
from rules.roll import count_modifiers, weapon_damage
from sheets.models import PJ, BoonKind, Card, Seat
from sheets.models.counters import Counter
from sheets.models.facts import Request, Rolled, Wound
from sheets.models.lien import liens_of
from sheets.models.outfitting import gear_on_offer
from sheets.models.requests import request_for, requested_move, waiting_requests
from sheets.models.table import Table
from sheets.models.topics import Topic
from sheets.models.wording import told_apart
from sheets.screens import etats, own_moves, scenes, shared, sheet, subjects
from sheets.screens.panels import Panel
from sheets.screens.parts import Context, Part, Piece, Rows, Viewer

SHOWN_UNFINISHED = 3


def panel_for(table: Table, seat: Seat, pj: PJ, move: Move, *, fetched: bool = False) -> Panel:
    """A Move's own panel, which shows the MC's terms if they have asked for that Move."""
    request = request_for(table, seat, pj, move.id)
    return Panel(table, pj, move, asks=request.facts_of(Request) if request else Request(), fetched=fetched)


def _others(viewer: Viewer) -> list[PJ]:
    return [other for other in viewer.table.played_by(viewer.seat) if other != viewer.pj and not other.dead]


def _pending(viewer: Viewer, pj: PJ, kind: type[Rolled | Wound]) -> list[Card]:
    cards = viewer.table.in_play(pj)
    return [
        card for card in cards if card.pending and card.kind == kind.kind and card.visible_to(viewer.seat)
    ]


def _dying_move(table: Table, pj: PJ) -> Move | None:
    """The Move to offer at 0 PV, until the PJ has played it."""
    move = None if pj.pv or pj.dead else next((move for move in table.moves(pj) if move.dying), None)
    if move is None:
        return None
    pv = Counter.of(pj, "pv")
    cards = table.query(Card).filter(pj=pj, undone=False).order_by("-ref")
    faced = cards.filter(kind=Rolled.kind, move_id=move.id).first()
    since = cards.filter(ref__gt=faced.ref, applied__has_key=str(pv)) if faced else ()
    return move if faced is None or any(card.moved[pv].delta for card in since) else None


def _status(viewer: Viewer) -> Context:
    return {"dying": _dying_move(viewer.table, viewer.played), "plain_roll": plain_rolls().attribute}


def _waiting(viewer: Viewer) -> Context:
    """Its boons, whatever it owes, and its latest rolls that have steps left."""
    boons, rolls = viewer.table.boons(viewer.played), _pending(viewer, viewer.played, Rolled)
    prefetch_related_objects(boons, "granted_by__revision")
    latest = [card for card in rolls if not card.owed][-SHOWN_UNFINISHED:]
    cards = [card for card in rolls if card.owed or card in latest]
    automatic = [boon for boon in boons if boon.automatic]
    counted = count_modifiers([boon.as_modifier() for boon in automatic], viewer.table.house)
    return {
        "automatic": list(zip(automatic, counted, strict=True)),
        "boons": [boon for boon in boons if boon.kind != BoonKind.GARDE],
        "gardes": [boon for boon in boons if boon.kind == BoonKind.GARDE],
        "unfinished": list(zip(cards, told_apart(map(_left_to_do, cards)), strict=True)),
    }


def _left_to_do(card: Card) -> str:
    if owed := card.result.nae_tests_owed:
        return _("Test Nae dû : %(name)s") % {"name": ", ".join(gear.name for gear in owed)}
    return _("À finir : %(name)s") % {"name": card.move.name}


def _requests(viewer: Viewer) -> Context:
    table, seat, pj = viewer.table, viewer.seat, viewer.played

    def panel(card: Card) -> Panel | None:
        asks = card.facts_of(Request)
        return Panel(table, pj, requested_move(table, card), card, asks) if card.revision else None

    cards = waiting_requests(table, seat, pj)
    asked = {card.move_id for card in cards}
    moves = [move for move in table.moves(pj) if move.id in asked] if cards else []
    return {
        "house": table.house,
        "requests": [(card, panel(card)) for card in reversed(cards)],
        "asked": [panel_for(table, seat, pj, move) for move in moves],
        "wounds": [] if pj.dead else _pending(viewer, pj, Wound)[::-1],
        "called": [
            other
            for other in _others(viewer)
            if waiting_requests(table, seat, other) or _pending(viewer, other, Wound)
        ],
    }


def _dice(viewer: Viewer) -> Context:
    """Each handful of dice whose faces a panel may ask for."""
    table, pj = viewer.table, viewer.played
    weapons = [None, *(item.as_gear() for item in table.items(pj) if item.is_weapon)]
    damages = [weapon_damage(weapon, pj.sol) for weapon in weapons]
    # Twice as many, for the best or the worst of two.
    throws = {(6,), (6, 6), *(damage.sides * times for damage in damages for times in (1, 2))}
    usual = Panel(table, pj, plain_rolls().attribute)
    return {"usual": usual, "unarmed": damages[0], "throws": sorted(throws) if table.house.real_dice else ()}


def _targets(viewer: Viewer) -> Context:
    """Each of the others, with the lien that names them, and whether the sheet's free text does."""
    pj = viewer.played
    liens = {lien.other: lien.row for lien in liens_of(viewer.table, pj)}
    others = [other for other in viewer.table.living if other != pj]
    return {"targets": [(other, liens.get(other), has_lien(pj.liens, other.name)) for other in others]}


def _house(viewer: Viewer) -> Context:
    return {"house": viewer.table.house}


def _departed(viewer: Viewer) -> Context:
    return {"pjs": [pj for pj in viewer.table.played_by(viewer.seat) if pj.dead]}


# What a Move's own form depends on. Gear, boons and targets are drawn once, and slots.js puts them in.
_ROLLING = [Topic.ATTRIBUTES, Topic.ARCHETYPES]
_TABLE = [Topic.ROSTER, Topic.SESSION, Topic.LIBRARY]

PARTS = (
    *shared.PARTS,
    *scenes.PLAYER_PARTS,
    Part(
        "identity",
        "player/identity.html",
        [Topic.ROSTER, Topic.CAMPAIGN],
        [Topic.ARCHETYPES],
        lambda viewer: {"others": _others(viewer)},
    ),
    Part("departed", "player/departed.html", [Topic.ROSTER], context=_departed),
    Part(
        "status",
        "player/status.html",
        [Topic.LIBRARY],
        [Topic.GAUGES, Topic.ATTRIBUTES, Topic.ROSTER, Topic.ARCHETYPES, Topic.DYING],
        _status,
    ),
    Part("counter-panels", "player/counters.html", [Topic.LIBRARY], context=_house),
    Part(
        "waiting",
        "player/waiting.html",
        [Topic.SESSION, Topic.LIBRARY],
        [Topic.BOONS, Topic.UNFINISHED],
        _waiting,
    ),
    Part("requests", "player/requests.html", [*_TABLE, Topic.REQUESTS, Topic.WOUNDS], _ROLLING, _requests),
    Part("moves", "player/moves.html", _TABLE, [*_ROLLING, Topic.MOVE_ORDER], own_moves.grid),
    Part(
        "gear-offer",
        "sheet/gear_offer.html",
        [Topic.LIBRARY],
        [Topic.ARCHETYPES, Topic.GEAR],
        lambda viewer: {"offers": gear_on_offer(viewer.table, viewer.played)},
    ),
    Part("panel-dice", "panel/dice.html", [Topic.LIBRARY], [Topic.ATTRIBUTES, Topic.WEAPONS], _dice),
    Part("panel-targets", "panel/targets.html", [Topic.ROSTER], [Topic.LIENS], _targets),
    subjects.SUBJECTS,
    Part(
        "carnet-tab",
        "carnet/tab.html",
        [Topic.SUBJECTS, Topic.SHOWN, Topic.SEATS],
        context=lambda viewer: {"has_pages": subjects.sayable_pages(viewer.seat).exists()},
    ),
    *sheet.PARTS,
    *etats.PARTS,
    Part(
        "review",
        "player/review.html",
        [Topic.SESSION, Topic.LIBRARY],
        context=shared.session_end,
        shared=True,
    ),
    Rows(
        "party",
        lambda viewer: viewer.table.party,
        Piece(
            "member-{}",
            "table/member.html",
            own=[Topic.ROSTER, Topic.ARCHETYPES, Topic.STORY, Topic.SEAT_NAMES],
            context=lambda _viewer, pj: {"player": pj.player.name},
        ),
        [Topic.ROSTER],
        pieces={
            "gauges": Piece("member-{}-gauges", "table/member_gauges.html", [Topic.LIBRARY], [Topic.GAUGES]),
            "etats": etats.ON_PARTY,
            "liens": sheet.PARTY_LIENS,
            "sheet": sheet.PUBLIC_SHEET,
        },
        shared=True,
    ),
)
