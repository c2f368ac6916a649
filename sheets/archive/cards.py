"""An archive's cards, checked whole: whatever is accepted here can be shown, played on and undone."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.book import mc_moves
from rules.dice import check_faces, parse_dice
from rules.moves import Dice, Move
from rules.roll import Roll, Source
from sheets.archive import schema
from sheets.archive.faults import Wrong, inside, require
from sheets.archive.refs import Refs
from sheets.archive.rows import columns
from sheets.archive.schema_facts import FACTS
from sheets.models import PJ, Adversary, Audience, Boon, Card, CardKind, Item, Page, Seat
from sheets.models.card_index import index_card
from sheets.models.facts import Change, FreeRoll, Gift, PageCard, Post, Request, Rolled, Wound

_MISSING = gettext_lazy("ce champ manque")
_OUT_OF_PLACE = gettext_lazy("ce champ n’a pas sa place sur cette carte")

_ABOUT_A_PJ = {CardKind.ROLL, CardKind.FREE_ROLL, CardKind.HARM, CardKind.QUESTION, CardKind.REQUEST}
_WITH_A_MOVE = {CardKind.ROLL, CardKind.QUESTION}
_WITHOUT_EFFECTS = {
    CardKind.FREE_ROLL,
    CardKind.REQUEST,
    CardKind.NOTE,
    CardKind.POST,
    CardKind.SHOWN,
    CardKind.SCENE,
    CardKind.EVENT,
}
_PARENTS: dict[str, tuple[str, ...]] = {
    CardKind.ROLL: (CardKind.ROLL, CardKind.REQUEST),
    CardKind.CHANGE: (CardKind.ROLL,),
}
_LINKS = {"seat", "pj", "recipient", "parent", "revision", "undone_by"}
_DICE = {Dice.TWO_D6: 2, Dice.NAE: 1, Dice.NONE: 0}


def read_card(record: schema.Shape, refs: Refs) -> Card:
    _check_shape(record)
    refs.entry("version", record.version)
    refs.pk("page", record.page, Page)
    card = Card(
        **columns(record, *_LINKS, "facts"),
        seat_id=refs.pk("seat", record.seat, Seat),
        recipient_id=refs.pk("recipient", record.recipient, Seat),
        undone_by_id=refs.pk("undone_by", record.undone_by, Seat),
        parent_id=refs.pk("parent", record.parent, Card, *_PARENTS.get(record.kind, ())),
        pj=refs.pjs[record.pj] if record.pj and refs.find("pj", record.pj, PJ) else None,
        revision=refs.revision(record.revision),
    )
    with inside("facts"):
        card.stored_facts = FACTS[card.kind].validate_python(record.facts)
        _check_facts(card, refs)
    for name, applied in record.applied.items():
        bounds = refs.counter("applied", name).range
        if abs(applied["delta"]) > bounds.most - bounds.least:
            raise Wrong(f"applied.{name}.delta", _("ce compteur ne peut pas varier autant"))
    for name, value in index_card(card).items():
        setattr(card, name, value)
    return card


def _check_shape(record: schema.Shape) -> None:
    kind, audience = CardKind(record.kind), Audience(record.audience)
    require(record.pj or kind not in _ABOUT_A_PJ, "pj", _MISSING)
    require(record.seat or kind == CardKind.EVENT, "seat", _MISSING)
    require(record.revision or kind not in _WITH_A_MOVE, "revision", _MISSING)
    require(not record.revision or kind in (*_WITH_A_MOVE, CardKind.REQUEST), "revision", _OUT_OF_PLACE)
    require(record.page or kind != CardKind.SHOWN, "page", _MISSING)
    require(not record.parent or kind in _PARENTS, "parent", _OUT_OF_PLACE)
    require(not record.applied or kind not in _WITHOUT_EFFECTS, "applied", _OUT_OF_PLACE)
    # A recipient sees the card, whatever its audience.
    require(not record.recipient or audience == Audience.SEAT, "recipient", _OUT_OF_PLACE)
    if record.version < record.number:
        raise Wrong("version", _("le minimum est %(ge)s") % {"ge": record.number})
    if record.mc_move and all(move.id != record.mc_move for move in mc_moves()):
        raise Wrong("mc_move", _("ce Move du MC est inconnu"))


def _check_facts(card: Card, refs: Refs) -> None:
    match card.facts:
        case Rolled() as roll:
            _check_roll(card.move, roll, refs)
        case FreeRoll(formula, faces):
            with inside("faces"):
                check_faces(parse_dice(formula).sides, faces)
        case Wound(faces=tuple() as faces) as wound:
            with inside("faces"):
                check_faces(wound.sides, faces)
        case Change() as hit if card.parent_id or hit.reason == "hit":
            require(hit.adversary, "adversary", _MISSING)
            refs.find("adversary", hit.adversary, Adversary)
            for place, other in enumerate(hit.others, 1):
                refs.find(f"others.{place}.ref", other.ref, Adversary)
        case Gift() as gift:
            _check_gift(card, gift, refs)
        case Post() as post:
            _check_post(card, post, refs)
        case PageCard(reader=reader) if reader:
            refs.find("reader", reader, Seat)
        case Request(attribute=attribute) if card.revision and attribute:
            _check_attribute(card.move, attribute)
    for ref, filing in getattr(card.facts, "filed", {}).items():
        require(ref == str(filing.ref) and card.page, f"filed.{filing.ref}", _OUT_OF_PLACE)
        refs.find(f"filed.{ref}.ref", filing.ref, Page)
    for place, asked in enumerate(card.asked, 1):
        free = not (card.is_roll or asked.question or card.move.questions)
        if not free and not card.move.question(asked.question):
            raise Wrong(f"asked.{place}.question", _("le Move ne pose pas cette question"))


def _check_post(card: Card, post: Post, refs: Refs) -> None:
    require(not (card.undone and (card.text or post.typed)), "typed", _OUT_OF_PLACE)
    if post.reply_to:
        refs.find("reply_to", post.reply_to, Card)
    for ref, page in post.mentioned.items():
        require(ref == str(page.ref), f"mentioned.{page.ref}", _OUT_OF_PLACE)
        refs.find(f"mentioned.{ref}.ref", page.ref, Page)


def _check_gift(card: Card, gift: Gift, refs: Refs) -> None:
    require(card.pj or gift.source != "pj", "source", _OUT_OF_PLACE)
    require(gift.to or gift.source != "pool", "to", _MISSING)
    if gift.to:
        refs.find("to.ref", gift.to.ref, PJ)
    for place, lot in enumerate(gift.lots, 1):
        refs.find(f"lots.{place}.into", lot.into, Item)
        if lot.out_of:
            require(gift.source != "loot", f"lots.{place}.out_of", _OUT_OF_PLACE)
            refs.find(f"lots.{place}.out_of", lot.out_of, Item)


def _check_attribute(move: Move, attribute: str) -> None:
    if attribute not in (move.attributes or ("",)):
        raise Wrong("attribute", _("le Move ne se lance pas avec cet attribut"))


def _check_roll(move: Move, roll: Roll, refs: Refs) -> None:
    forgone = move.dying and move.dice is Dice.TWO_D6 and not roll.dice
    if len(roll.dice) != _DICE[move.dice] and not forgone:
        raise Wrong("dice", _("nombre de dés attendu : %(count)d") % {"count": _DICE[move.dice]})
    _check_attribute(move, roll.attribute)
    require(roll.target or not move.needs_target, "target", _MISSING)
    require(roll.nae_object or move.dice is not Dice.NAE, "gear.fiabilite", _MISSING)
    for path, gear in (("weapon.ref", roll.weapon), ("gear.ref", roll.gear)):
        if gear:
            refs.find(path, gear.ref, Item)
    if roll.target:
        refs.find("target.ref", roll.target.ref, PJ)
    for place, modifier in enumerate(roll.modifiers, 1):
        path = f"modifiers.{place}.boon"
        if modifier.source in (Source.AID, Source.BONUS, Source.NEXT):
            require(modifier.boon, path, _MISSING)
            refs.find(path, modifier.boon or 0, Boon, modifier.source.value)
        else:
            require(modifier.boon is None, path, _OUT_OF_PLACE)
    for name in ("damage_dice", "second_damage_dice", "harm_dice"):
        for place, (sides, face) in enumerate(getattr(roll, name), 1):
            with inside(f"{name}.{place}"):
                check_faces([sides], [face])
