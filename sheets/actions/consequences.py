"""Store a roll's new facts, derive again, and apply the difference."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import replace

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.book import plain_rolls
from rules.moves import Effect, GearKind, Kind
from rules.result import Result, derive
from rules.roll import Roll
from sheets import limits
from sheets.actions.journal import Write
from sheets.actions.ledger import settle
from sheets.actions.refusals import Refusal, refuse_because_of
from sheets.models import PJ, Audience, Boon, BoonKind, Card, CardKind, Item
from sheets.models.counters import Counter, counter_of_effect
from sheets.models.facts import dump


def revise(write: Write, card: Card, roll: Roll, *, backdated: bool = False) -> None:
    """A `backdated` change takes effect as though the roll had been made that way."""
    before, after = card.result, derive(card.move, roll)
    if roll == before.roll:
        return
    if not after.has(Kind.DEATH):
        # Should a correction bring the death back, it has to be confirmed anew.
        roll = replace(roll, death_confirmed=False)
    if after.acted_on and not before.acted_on:
        # Its player has now closed it too, so no undo reopens it.
        roll = replace(roll, closed_by=0)
    _refuse_to_strand(write, card, before, after)
    write.set(card, facts=dump(roll), step=card.step + 1)
    if after.key != before.key or len(after.asked) > len(before.asked) or _new_call(before, after):
        write.set(card, answered=False)
    apply(write, card, after, backdated=backdated)


def apply(write: Write, card: Card, result: Result, *, backdated: bool = False) -> None:
    assert card.pj
    wanted: dict[Counter, int] = defaultdict(int)
    clamp = set()
    wanted[Counter.of(card.pj, "destin")] -= result.roll.destin
    for modifier in result.roll.modifiers:
        if modifier.boon is not None:
            wanted[Counter(Boon, modifier.boon, "left")] -= 1
    if result.dead:
        wanted[Counter.of(card.pj, "dead")] = 1
        clamp.add(Counter.of(card.pj, "dead"))
    for effect in result.effects:
        if counter := counter_of_effect(card.pj, result.roll, effect):
            wanted[counter] += effect.amount
            clamp.add(counter)
        elif effect.kind is Kind.ITEM:
            wanted[Counter.of(_item(write, card, result, effect), "present")] = 1
        elif effect.kind in (Kind.GARDE, Kind.BONUS, Kind.NEXT, Kind.AID):
            boon = _boon(write, card, result, effect, taken=wanted)
            wanted[Counter.of(boon, "left")] += effect.amount if effect.kind is Kind.GARDE else 1
    settle(write, card, wanted, clamp=clamp, backdated=backdated)


def close_open_rolls(write: Write, by: Card, **filters: object) -> None:
    for card in write.find(Card, open=True, **filters):
        revise(write, card, replace(card.result.roll, kept=True, closed_by=by.ref))


def reopen_rolls(write: Write, undone: Card) -> None:
    """Destin can be spent again on the rolls that this card had closed, or was keeping closed."""
    rolls = write.query(Card).filter(kind=CardKind.ROLL, undone=False)
    closed = [*rolls.filter(version__gte=undone.number, facts__closed_by=undone.ref)]
    if undone.kind == CardKind.ROLL:
        closed += rolls.filter(pj=undone.pj, ref__lt=undone.ref).exclude(band="").order_by("-ref")[:1]
    for card in map(write.adopt, closed):
        roll = card.result.roll
        if roll.closed_by and write.get(Card, roll.closed_by).undone and not moved_on(write, card):
            revise(write, card, replace(roll, kept=False, closed_by=0))


def moved_on(write: Write, card: Card) -> bool:
    """Whether the PJ has rolled another Move since, or the game session is over."""
    later = write.query(Card).filter(pj=card.pj, kind=CardKind.ROLL, ref__gt=card.ref, undone=False)
    # This very write may be undoing one of them, which the database does not know yet.
    moves = later.exclude(move_id=plain_rolls().damage.id)[:2]
    return card.session != write.campaign.session or any(not write.adopt(each).undone for each in moves)


def _new_call(before: Result, after: Result) -> bool:
    return any(option.calls_mc and option not in before.chosen for option in after.chosen)


def _refuse_to_strand(write: Write, card: Card, before: Result, after: Result) -> None:
    if any(asked.answer for asked in before.asked[len(after.asked) :]):
        raise Refusal(_("Rien n’a changé : ce résultat retirerait une question à laquelle le MC a répondu."))
    if before.roll.nae_tested:
        owing = [gear.ref for gear in after.roll.nae_objects if after.triggers_nae_test]
        tests = write.find(Card, parent=card, undone=False, kind=CardKind.ROLL)
        stranded = [test for test in tests if not test.undone and test.facts["gear"]["ref"] not in owing]
        refuse_because_of(write.seat, stranded)
    if before.damage and (not after.damage or after.damage.total != before.damage.total):
        refuse_because_of(write.seat, write.find(Card, parent=card, undone=False, kind=CardKind.CHANGE))


def _boon(write: Write, card: Card, result: Result, effect: Effect, taken: Container[Counter]) -> Boon:
    assert card.pj
    pj, value = card.pj, effect.amount
    if effect.kind is Kind.AID:
        assert result.roll.target
        kind, pj, name = BoonKind.AID, write.get(PJ, result.roll.target.ref), card.pj.name
    elif effect.kind in (Kind.BONUS, Kind.NEXT):
        kind, name = BoonKind(effect.kind), result.move.name
    else:
        kind, value, name = BoonKind.GARDE, 0, result.roll.subject
    # Aids and bonuses are named in later rolls, which the whole table sees.
    if card.audience == Audience.MC or (card.audience != Audience.TABLE and kind != BoonKind.GARDE):
        name = ""
    for boon in write.find(Boon, granted_by=card, pj=pj, kind=kind, value=value):
        # Garde adds up. Two equal modifiers stay two, so that both can enter one roll.
        if kind == BoonKind.GARDE or Counter.of(boon, "left") not in taken:
            return boon
    return write.add(Boon(granted_by=card, pj=pj, kind=kind, value=value, name=name))


def _item(write: Write, card: Card, result: Result, effect: Effect) -> Item:
    assert card.pj
    grant = str(effect.marqueur)
    same = write.find(Item, granted_by=card, grant=grant)
    if same:
        return same[0]
    # The PJ's player reads the sheet, and may not read a roll that is the MC's alone.
    told = card.audience != Audience.MC
    name = (told and result.roll.subject[: limits.NAME]) or _("Trouvaille")
    marqueurs = effect.marqueur.get(get_language()) if told else ""
    return write.add(
        Item(
            pj=card.pj,
            kind=GearKind.THING,
            name=name,
            marqueurs=marqueurs,
            present=0,
            granted_by=card,
            grant=grant,
        )
    )
