"""Store a roll's new facts, derive again, and apply the difference."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import replace
from typing import assert_never

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.book import plain_rolls
from rules.moves import Effect, GearKind, Kind
from rules.result import Result, derive
from rules.roll import Roll
from sheets import limits
from sheets.actions import etats
from sheets.actions.ledger import settle
from sheets.actions.refusals import Refusal, refuse_because_of
from sheets.actions.write import Write
from sheets.models import PJ, Audience, Boon, BoonKind, Card, Etat, Item
from sheets.models.counters import Counter, counter_of_effect
from sheets.models.facts import Change, Rolled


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
    write.set(card, facts=roll, step=card.step + 1)
    if after.key != before.key or len(after.asked) > len(before.asked) or _new_call(before, after):
        write.set(card, answered=False)
    apply(write, card, standing=before.effects, backdated=backdated)


def apply(write: Write, card: Card, *, standing: Container[Effect] = (), backdated: bool = False) -> None:
    """`standing` are the effects that the card had before this write."""
    assert card.pj
    pj, result = card.pj, card.result
    wanted: dict[Counter, int] = defaultdict(int)
    clamp = {Counter.of(pj, "dead")}
    wanted[Counter.of(pj, "destin")] -= result.roll.destin
    for modifier in result.roll.modifiers:
        if modifier.boon is not None:
            wanted[Counter(Boon, modifier.boon, "left")] -= 1

    def move(counter: Counter, amount: int) -> None:
        """As far as its bounds allow."""
        wanted[counter] += amount
        clamp.add(counter)

    for gear in result.roll.charged:
        move(Counter(Item, gear.ref, "charges"), -1)
    for harm in result.harms:
        move(Counter.of(pj, "pv"), harm.pv_change)
    for effect in result.effects:
        match effect.kind:
            case (
                Kind.XP
                | Kind.PV
                | Kind.DESTIN
                | Kind.ATTRIBUTE
                | Kind.MUNITION
                | Kind.FIABILITE
                | Kind.CHARGE
            ):
                if counter := counter_of_effect(pj, result.roll, effect):
                    move(counter, effect.amount)
            case Kind.GIVE_ETAT | Kind.LIFT_ETAT:
                for counter in _etats(write, card, effect, standing=effect in standing):
                    move(counter, 1 if effect.kind is Kind.GIVE_ETAT else -1)
            case Kind.GARDE | Kind.BONUS | Kind.NEXT | Kind.AID:
                boon = _boon(write, card, result, effect, taken=wanted)
                wanted[Counter.of(boon, "left")] += effect.amount if effect.kind is Kind.GARDE else 1
            case Kind.ITEM:
                wanted[Counter.of(_item(write, card, result, effect), "present")] = 1
            case Kind.DEATH:
                wanted[Counter.of(pj, "dead")] = int(result.dead)
            case Kind.DAMAGE | Kind.EXTRA_DAMAGE | Kind.HALF_DAMAGE | Kind.QUESTIONS | Kind.END_SESSION:
                pass  # They give the roll its next steps, and move no counter.
            case Kind.SUFFER | Kind.HEAL:
                pass  # They are the result's `harms`.
            case _:
                assert_never(effect.kind)
    settle(write, card, wanted, clamp=clamp, backdated=backdated)


def close_rolls(write: Write, cards: Iterable[Card], *, by: Card) -> None:
    for card in cards:
        if card.open:
            revise(write, card, replace(card.roll, kept=True, closed_by=by.ref))


def reopen_rolls(write: Write, undone: Card) -> None:
    """Destin can be spent again on the rolls that this card had closed, or was keeping closed."""
    rolls = write.query(Card).filter(kind=Rolled.kind, undone=False)
    closed = [*rolls.filter(version__gte=undone.number, stored_facts__closed_by=undone.ref)]
    if undone.is_roll:
        closed += rolls.filter(pj=undone.pj, ref__lt=undone.ref).exclude(band="").order_by("-ref")[:1]
    for card in map(write.adopt, closed):
        roll = card.result.roll
        if roll.closed_by and write.get(Card, roll.closed_by).undone and not moved_on(write, card):
            revise(write, card, replace(roll, kept=False, closed_by=0))


def moved_on(write: Write, card: Card) -> bool:
    """Whether the PJ has rolled another Move since, or the game session is over."""
    later = write.query(Card).filter(pj=card.pj, kind=Rolled.kind, ref__gt=card.ref, undone=False)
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
        tests = write.children(card, Rolled)
        refuse_because_of(write.seat, [test for test in tests if test.roll.nae_objects[0].ref not in owing])
    if before.damage and (not after.damage or after.damage.total != before.damage.total):
        refuse_because_of(write.seat, write.children(card, Change))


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
    for boon in write.table.read(card.boons.filter(pj=pj, kind=kind, value=value)) if card.pk else ():
        # Garde adds up. Two equal modifiers stay two, so that both can enter one roll.
        if kind == BoonKind.GARDE or Counter.of(boon, "left") not in taken:
            return boon
    return write.add(Boon(granted_by=card, pj=pj, kind=kind, value=value, name=name))


def _etats(write: Write, card: Card, effect: Effect, *, standing: bool) -> list[Counter]:
    """An effect that already stood keeps the états that it gave or lifted, whatever has happened since."""
    assert card.pj
    if standing:
        counters = [Counter.of(row, "present") for row in etats.called(write, card.pj, effect.etat)]
        gives = effect.kind is Kind.GIVE_ETAT
        return [each for each in counters if each in card.moved and (card.moved[each].wanted > 0) == gives]
    if effect.kind is Kind.GIVE_ETAT:
        rows = [etats.row_for(write, card.pj, Etat.from_line(effect.etat, write.table.moves(card.pj)))]
    else:
        rows = [row for row in etats.called(write, card.pj, effect.etat) if row.present]
    return [Counter.of(row, "present") for row in rows]


def _item(write: Write, card: Card, result: Result, effect: Effect) -> Item:
    assert card.pj
    grant = str(effect.marqueur)
    if card.pk and (same := card.items.filter(grant=grant).first()):
        return write.adopt(same)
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
