"""The screen from which one PJ is played."""

from functools import partial

from django.utils.translation import gettext as _

from rules.book import plain_rolls
from rules.character import attribute_warnings
from rules.damage import Harm
from rules.moves import Move
from rules.text import fold
from sheets.models import PJ, BoonKind, Card, CardKind, Item, Marqueur, Seat, topics
from sheets.models.counters import Counter
from sheets.models.facts import Request, load
from sheets.models.pj import GEAR_LABELS
from sheets.models.requests import as_it_stands, request_for, waiting_requests
from sheets.models.wording import told_apart
from sheets.screens import shared
from sheets.screens.panels import Panel, hints
from sheets.screens.parts import Part
from sheets.screens.table import Table

SHOWN_UNFINISHED = 3
# So many panels come with the page. A whole book would make it heavy, so the rest are fetched on a tap.
READY_MOVES = 28


def parts(table: Table, seat: Seat, pj: PJ) -> list[Part]:
    status, sheet, panels = topics.status(pj.ref), topics.sheet(pj.ref), topics.panels(pj.ref)
    others = [other for other in table.played_by(seat) if other != pj and not other.dead]
    elsewhere = tuple(topics.calls(other.ref) for other in others)
    mine = pj.ref, seat.ref, seat.is_mc
    return [
        Part(
            table,
            "identity",
            "player/identity.html",
            (sheet, topics.ROSTER, topics.CAMPAIGN),
            lambda: {"pj": pj, "others": others, "is_mc": seat.is_mc},
            mine,
        ),
        Part(
            table,
            "status",
            "player/status.html",
            (status, topics.LIBRARY),
            partial(_status, table, pj),
            pj.ref,
        ),
        Part(
            table,
            "waiting",
            "player/waiting.html",
            (panels, topics.unfinished(pj.ref), topics.SESSION_END, topics.ROSTER),
            partial(_waiting, table, seat, pj),
            mine,
        ),
        Part(
            table,
            "requests",
            "player/requests.html",
            (topics.calls(pj.ref), panels, topics.ROSTER, topics.SESSION_END, topics.LIBRARY, *elsewhere),
            partial(_requests, table, seat, pj, others),
            mine,
        ),
        Part(
            table,
            "moves",
            "player/moves.html",
            (panels, topics.LIBRARY, topics.ROSTER, topics.SESSION_END),
            partial(_moves, table, seat, pj),
            mine,
        ),
        Part(table, "sheet", "sheet/sheet.html", (sheet, topics.LIBRARY), partial(_sheet, table, pj), pj.ref),
        Part(
            table,
            "review",
            "player/review.html",
            (topics.SESSION_END,),
            partial(shared.session_end_context, table),
        ),
        Part(
            table,
            "revealed",
            "table/revealed.html",
            (topics.ADVERSARIES,),
            lambda: {"adversaries": [each for each in table.adversaries if each.revealed]},
        ),
        *shared.party(table, seat, running=False),
        shared.clocks(table, running=False),
        shared.facts(table, seat),
        shared.notes(table, seat),
        shared.safety(table),
    ]


def _pending(table: Table, seat: Seat, pj: PJ, *kinds: CardKind) -> list[Card]:
    return [c for c in table.pending if c.pj_id == pj.pk and c.kind in kinds and c.visible_to(seat)]


def _asked_of(table: Table, seat: Seat, pj: PJ) -> list[Card]:
    return waiting_requests(_pending(table, seat, pj, CardKind.REQUEST), seat, table.campaign)


def panel_for(table: Table, seat: Seat, pj: PJ, move: Move, *, fetched: bool = False) -> Panel:
    """A Move's own panel, which shows the MC's terms if they have asked for that Move."""
    request = request_for(_asked_of(table, seat, pj), seat, table.campaign, move.id)
    return Panel(table, pj, move, asks=load(Request, request.facts if request else {}), fetched=fetched)


def _unfinished(table: Table, rolls: list[Card]) -> list[Card]:
    """Whatever is owed, and the latest of this game session's rolls that have steps left."""
    owed = [card for card in rolls if card.result.nae_owed or card.result.death_due]
    others = [card for card in rolls if card not in owed and card.session == table.campaign.session]
    return [*owed, *others[:SHOWN_UNFINISHED]]


def dying_move(table: Table, pj: PJ) -> Move | None:
    """The Move to offer, if this PJ is at 0 PV."""
    if pj.pv or pj.dead:
        return None
    return next((move for move in table.moves(pj) if move.dying), None)


def _has_faced_death(table: Table, pj: PJ, move: Move) -> bool:
    """Whether the PJ has played this Move since their PV last moved."""
    pv = Counter.of(pj, "pv")
    cards = table.cards.filter(pj=pj, undone=False).order_by("-ref")
    faced = cards.filter(kind=CardKind.ROLL, move_id=move.id).first()
    if faced is None:
        return False
    return not any(card.moved[pv].delta for card in cards.filter(ref__gt=faced.ref, applied__has_key=str(pv)))


def _status(table: Table, pj: PJ) -> dict[str, object]:
    dying = dying_move(table, pj)
    return {
        "pj": pj,
        "house": table.house,
        "dying": None if dying and _has_faced_death(table, pj, dying) else dying,
        "plain_roll": plain_rolls().attribute,
    }


def _waiting(table: Table, seat: Seat, pj: PJ) -> dict[str, object]:
    boons = table.boons[pj.pk]
    cards = sorted(_unfinished(table, _pending(table, seat, pj, CardKind.ROLL)), key=lambda card: card.ref)
    return {
        "boons": [boon for boon in boons if boon.kind != BoonKind.GARDE],
        "gardes": [boon for boon in boons if boon.kind == BoonKind.GARDE],
        "unfinished": list(zip(cards, told_apart(map(_left_to_do, cards)), strict=True)),
    }


def _left_to_do(card: Card) -> str:
    if owed := card.result.nae_tests_owed:
        return _("Test Nae dû : %(name)s") % {"name": ", ".join(gear.name for gear in owed)}
    return _("À finir : %(name)s") % {"name": card.move.name}


def _requests(table: Table, seat: Seat, pj: PJ, others: list[PJ]) -> dict[str, object]:
    return {
        "house": table.house,
        "requests": [
            (card, _asked_panel(table, pj, card) if card.revision else None)
            for card in _asked_of(table, seat, pj)
        ],
        "harms": [(card, load(Harm, card.facts)) for card in _pending(table, seat, pj, CardKind.HARM)],
        "called": [
            other
            for other in others
            if _asked_of(table, seat, other) or _pending(table, seat, other, CardKind.HARM)
        ],
    }


def _asked_panel(table: Table, pj: PJ, card: Card) -> Panel:
    return Panel(table, pj, as_it_stands(card.move, table.moves(pj)), card, load(Request, card.facts))


def _moves(table: Table, seat: Seat, pj: PJ) -> dict[str, object]:
    attribute, damage = plain_rolls()
    moves = table.moves(pj)
    further = [move for move in moves[READY_MOVES:] if not move.dying]
    ready = [*moves[:READY_MOVES], *(move for move in moves[READY_MOVES:] if move.dying), damage]
    # The Moves of every evening come first, and those that end something come last.
    ready.sort(key=lambda move: (move.ends_session, move.dying))
    panels = [panel_for(table, seat, pj, move) for move in ready]
    return {
        "pj": pj,
        "panels": panels,
        "dialogs": [*panels, Panel(table, pj, attribute)],
        "further": [Panel(table, pj, move) for move in sorted(further, key=lambda move: fold(move.name))],
    }


def _sheet(table: Table, pj: PJ) -> dict[str, object]:
    glossary = {fold(each.name): each.text for each in Marqueur.objects.filter(campaign=table.campaign)}

    def marqueurs(item: Item) -> list[tuple[str, str]]:
        names = [name.strip() for name in item.marqueurs.replace(";", ",").split(",")]
        return [(name, glossary.get(fold(name), "")) for name in names if name]

    return {
        "pj": pj,
        "house": table.house,
        "attributes": [(code, code.lower(), hint) for code, hint in hints(table.house).items()],
        "warnings": attribute_warnings(pj.attributes),
        "items": [(item, marqueurs(item)) for item in table.items[pj.pk]],
        "gear_kinds": [(kind.value, label) for kind, label in GEAR_LABELS.items()],
        "archetypes": table.archetypes,
        "own_archetypes": [each for each in table.archetypes if each.applies_to(pj)],
    }
