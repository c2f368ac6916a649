"""Making a roll, and correcting one. Fixed, chosen, requested and real-dice rolls share this path."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from rules import play
from rules.book import basic_moves, plain_rolls
from rules.damage import OfTwo
from rules.moves import Dice, Kind, Move
from rules.result import derive
from rules.roll import AUTOMATIC, IMPOSED, MC_PENALTY, Asked, Gear, Modifier, Roll, Source, Target
from sheets.actions import dice
from sheets.actions.carnet.subjects import file_by_names
from sheets.actions.consequences import apply, close_rolls, moved_on, revise
from sheets.actions.gifts import name_when_given
from sheets.actions.journal import action, mc_action
from sheets.actions.refusals import NotYours, Refusal, Stale, refuse_if_dead
from sheets.actions.write import Write
from sheets.models import PJ, Boon, BoonKind, Card, Item
from sheets.models.etats import etats_on_roll
from sheets.models.facts import Request, Rolled
from sheets.models.requests import request_for, requested_move


@dataclass(frozen=True, kw_only=True)
class Setup:
    """What a player settles before the dice fall, and may correct afterwards."""

    attribute: str = ""
    penalty: bool = False
    modifier: int = 0
    ether: bool = False
    weapon: int | None = None
    gear: int | None = None
    target: int | None = None
    boons: Sequence[int] = ()


@action
def roll(
    write: Write,
    *,
    pj: int,
    move: str,
    setup: Setup,
    subject: str = "",
    asked: Asked | None = None,
    secret: bool = False,
    declined: bool = False,
    faces: Sequence[int] | None = None,
    request: int | None = None,
    of_two: OfTwo = "",
    new_pages: Sequence[str] = (),
    narration: str = "",
) -> None:
    """`new_pages` are the names, in the subject and the blanks, that are to get a page."""
    who = write.pj(pj)
    refuse_if_dead(who)
    if request is None:
        parent = request_for(write.table, write.seat, who, move)
    else:
        parent = _take_request(write, who, request)
    if parent is None:
        played = _carried(write, who, move, setup) or find_move(write, who, move)
    else:
        asks = parent.facts_of(Request)
        played = requested_move(write.table, parent)
        secret, of_two = secret or asks.secret, asks.of_two or of_two
        attribute = asks.attribute if asks.attribute in played.attributes else setup.attribute
        setup = replace(setup, attribute=attribute, penalty=asks.penalty or setup.penalty)

    sides = play.dice_for(played, who.attributes, declined=declined)
    facts: Roll = Rolled(
        who.attributes,
        write.table.house,
        subject=subject,
        asked=(asked,) if asked else (),
        narration=narration,
    )
    if not played.question_first:
        facts = replace(facts, asked=())
    if played.can(Kind.DAMAGE, Kind.EXTRA_DAMAGE):
        facts = replace(facts, of_two=of_two)
    if played.can(Kind.SUFFER):
        facts = replace(facts, armour=who.armour)
    given = []
    if len(sides) == 2:
        facts = replace(facts, etats=etats_on_roll(write.table, who, played))
        given = [boon.as_modifier() for boon in write.table.boons(who) if boon.automatic]
        given += [_penalty(imposed=True)] if parent and asks.penalty else []
    else:
        setup = replace(setup, penalty=False, modifier=0, boons=())
    facts = _set_up(write, who, played, replace(facts, modifiers=tuple(given)), setup)
    facts = replace(facts, dice=dice.throw(sides, faces, facts.house), real=bool(sides) and faces is not None)
    if played.only_damage:
        result = derive(played, facts)
        facts = play.add_damage(
            result, dice.throw(result.damage_to_roll, faces, facts.house), real=faces is not None
        )

    earlier = write.table.in_play(who)
    card = _record(write, who, played, facts, parent=parent, **write.audience(secret=secret))
    if not played.can(Kind.ITEM):
        file_by_names(write, card, card.names, new_pages)
    if parent:
        write.set(parent, facts=replace(asks, state="done"))
    if not played.only_damage:
        close_rolls(write, earlier, by=card)
    # A roll answers « Que fais-tu ? ».
    for prompt in earlier:
        if isinstance(prompt.facts, Request) and not prompt.revision:
            write.set(prompt, facts=replace(prompt.facts, state="done"))


@action
def roll_owed_nae_test(
    write: Write, *, card: int, item: int | None = None, faces: Sequence[int] | None = None
) -> None:
    parent = write.card(card, Rolled)
    missed = parent.result
    used = play.owed_nae_object(missed, item)
    assert parent.pj
    # The test goes by today's Fiabilité, which an earlier test may have lowered since the échec.
    today = write.get(Item, used.ref)
    # The échec has already spent its charge.
    gear = replace(today.as_gear() if today.fiabilite is not None else used, charges=None)
    own = write.table.moves(parent.pj, asked=True)
    move = next(move for move in (*own, *basic_moves()) if move.dice is Dice.NAE)
    house = write.table.house
    facts = Rolled(
        parent.pj.attributes, house, dice.throw((6,), faces, house), real=faces is not None, gear=gear
    )
    test = _record(
        write, parent.pj, move, facts, parent=parent, audience=parent.audience, recipient=parent.recipient
    )
    settled = play.settle_nae_test(missed, ref=used.ref)
    revise(write, parent, replace(settled, closed_by=test.ref) if missed.open else settled)


@action
def correct(
    write: Write, *, card: int, step: int, setup: Setup, refresh: bool = False, todays_etats: bool = False
) -> None:
    """Change what was settled before the roll. The dice stay as they fell.

    A roll that is still in play takes its objects as the sheet now has them. Any other does with `refresh`.
    It keeps the états that it was made with, unless it is told to take `todays_etats`.
    """
    rolled = write.card(card, Rolled)
    if step != rolled.step:
        raise Stale
    assert rolled.pj
    if rolled.parent and rolled.parent.is_roll:
        raise Refusal(_("Ce test suit un échec : annule-le, puis corrige l’objet sur le jet d’origine."))
    if any(write.get(Boon, ref).granted_by_id == rolled.pk for ref in setup.boons):
        raise Refusal(_("Un jet ne profite pas du bonus qu’il accorde."))
    result = rolled.result
    facts = result.roll
    setup = replace(setup, attribute=setup.attribute or facts.attribute)
    if rolled.imposed_attribute and setup.attribute != facts.attribute and not write.seat.is_mc:
        raise Refusal(_("Le MC a choisi l’attribut de ce jet : lui seul peut le changer."), field="attribute")
    if refresh or result.in_play:
        weapon, gear = (_refreshed(write, rolled.pj, each) for each in (facts.weapon, facts.gear))
        facts = replace(facts, weapon=weapon, gear=gear)
    if todays_etats and result.band:
        facts = replace(facts, etats=etats_on_roll(write.table, rolled.pj, rolled.move, less=rolled))
    _amend(write, rolled, _set_up(write, rolled.pj, rolled.move, facts, setup))


@mc_action
def impose_penalty(write: Write, *, card: int) -> None:
    rolled = write.card(card, Rolled)
    facts = rolled.roll
    if all(modifier.source is not Source.MC for modifier in facts.modifiers):
        modifiers = (*facts.modifiers, _penalty(imposed=True))
        _amend(write, rolled, play.check(rolled.move, replace(facts, modifiers=modifiers)))


def find_move(write: Write, pj: PJ, move_id: str) -> Move:
    for move in (*plain_rolls(), *write.table.moves(pj, asked=write.seat.is_mc)):
        if move.id == move_id and not move.ends_session:
            return move
    raise Refusal(_("%(name)s n’a pas ce Move.") % {"name": pj.name})


def _carried(write: Write, pj: PJ, move_id: str, setup: Setup) -> Move | None:
    """Whoever uses an item may play the Move that it carries."""
    named = {setup.gear, setup.weapon} - {None}
    if named and any(item.ref in named and item.move == move_id for item in write.table.items(pj)):
        move = write.table.move(move_id)
        return move if move and not move.ends_session else None
    return None


def _take_request(write: Write, pj: PJ, ref: int) -> Card:
    card = write.card(ref, Request)
    if card.pj != pj or not card.revision:
        raise NotYours
    if not card.pending:
        raise Refusal(_("Cette demande a déjà reçu sa réponse."))
    return card


def _record(write: Write, pj: PJ, move: Move, facts: Roll, **columns: object) -> Card:
    assert isinstance(facts, Rolled)
    card = write.new_card(facts, pj=pj, revision=write.revision(move), **columns)
    apply(write, card)
    write.acted(pj, card)
    if facts.weapon:
        _remember(write, pj, write.get(Item, facts.weapon.ref))
    return card


def _remember(write: Write, pj: PJ, weapon: Item) -> None:
    """The weapon that was used last is the one picked next time."""
    if not weapon.used or weapon != max(write.table.items(pj), key=lambda item: item.used):
        write.set(weapon, used=write.number)


def _amend(write: Write, card: Card, facts: Roll) -> None:
    before = card.result
    if facts == before.roll:
        return
    if facts.modifiers and before.band is None:
        raise Refusal(_("Seul un jet de 2d6 prend des modificateurs."))
    if derive(card.move, facts).key != before.key:
        # A new result is a new chance to spend Destin, unless the PJ has moved on since.
        kept = facts.kept and moved_on(write, card)
        facts = replace(facts, kept=kept, closed_by=facts.closed_by if kept else 0, put_away=False)
    revise(write, card, facts, backdated=True)
    write.set(card, corrected=True)


def _set_up(write: Write, pj: PJ, move: Move, facts: Roll, setup: Setup) -> Roll:
    # A player cannot untick an automatic modifier. The MC can, and can attach one that is waiting.
    kept = [
        modifier
        for modifier in facts.modifiers
        if modifier.boon in setup.boons
        or (modifier.source in AUTOMATIC and not (write.seat.is_mc and facts.dice))
    ]
    for ref in dict.fromkeys(setup.boons):
        if all(modifier.boon != ref for modifier in kept):
            kept.append(_waiting_boon(write, pj, ref).as_modifier())
    # Nor a −1 that the MC imposed, unlike one that they ticked themselves.
    penalty = next((modifier for modifier in facts.modifiers if modifier.source is Source.MC), None)
    if setup.penalty or (penalty and penalty.imposed and not write.seat.is_mc):
        kept.append(penalty or _penalty(imposed=write.seat.is_mc))
    if setup.modifier:
        kept.append(Modifier(Source.FREE, setup.modifier))
    facts = replace(
        facts,
        attribute=setup.attribute,
        modifiers=tuple(kept),
        ether=setup.ether,
        weapon=_gear(write, pj, setup.weapon, facts.weapon) if move.needs_weapon else None,
        gear=_gear(write, pj, setup.gear, facts.gear),
        target=_target(write, pj, setup.target, facts.target) if move.needs_target else None,
    )
    return play.check(move, facts)


def _penalty(*, imposed: bool) -> Modifier:
    return Modifier(Source.MC, MC_PENALTY, IMPOSED if imposed else "")


def _waiting_boon(write: Write, pj: PJ, ref: int) -> Boon:
    boon = write.get(Boon, ref)
    if boon.pj_id != pj.pk or boon.kind == BoonKind.GARDE or (boon.automatic and not write.seat.is_mc):
        raise NotYours
    if not boon.left:
        raise Refusal(_("Ce bonus vient d’être utilisé ou retiré."))
    return boon


def _gear(write: Write, pj: PJ, ref: int | None, frozen: Gear | None) -> Gear | None:
    if ref is None:
        return None
    if frozen and frozen.ref == ref:
        return frozen
    item = next((item for item in write.table.items(pj) if item.ref == ref), None) or write.get(Item, ref)
    if item.pj_id == pj.pk and item.present:
        return item.as_gear()
    name = item.name if item.pj_id == pj.pk else name_when_given(write, pj, item)
    if not name:
        raise NotYours
    raise Refusal(_("%(name)s n’est plus sur la fiche.") % {"name": name})


def _refreshed(write: Write, pj: PJ, frozen: Gear | None) -> Gear | None:
    """One that is now in other hands stays as it was rolled."""
    if frozen is None:
        return None
    item = write.get(Item, frozen.ref)
    return item.as_gear_of(frozen) if item.pj_id == pj.pk else frozen


def _target(write: Write, pj: PJ, ref: int | None, frozen: Target | None) -> Target | None:
    if ref is None:
        return None
    if frozen and frozen.ref == ref:
        return frozen
    target = write.get(PJ, ref)
    if target == pj or target.dead or not target.present or target.in_reserve:
        raise Refusal(_("Choisis un autre PJ de la table."), field="target")
    return Target(target.ref, target.name)
