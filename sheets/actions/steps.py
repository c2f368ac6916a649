"""What follows the dice: Destin, options, questions, damage, death."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from rules import play
from rules.damage import OfTwo
from rules.result import derive
from rules.roll import Asked
from sheets.actions import dice
from sheets.actions.carnet.filings import inherited_from, store_filings
from sheets.actions.carnet.subjects import file_by_names
from sheets.actions.consequences import close_rolls, moved_on, revise
from sheets.actions.journal import action, mc_action
from sheets.actions.ledger import settle
from sheets.actions.refusals import NotYours, Refusal, Stale, refuse_if_dead
from sheets.actions.write import Write
from sheets.models import Audience, Boon, BoonKind, Item
from sheets.models.counters import Counter
from sheets.models.facts import GardeQuestion, Rolled


@action
def spend_destin(write: Write, *, card: int, step: int, destin: int) -> None:
    """`destin` is the total on this roll, and `step` the state of the roll that the player saw."""
    rolled = write.card(card, Rolled)
    if step != rolled.step:
        raise Stale
    assert rolled.pj
    result = rolled.result
    # Points that a correction made needless can be taken back even from a closed roll.
    needless = rolled.corrected and 0 < result.roll.destin - destin <= result.spare_destin
    facts = replace(result.roll, destin=destin) if needless else play.spend_destin(result, destin)
    if destin > result.roll.destin:
        refuse_if_dead(rolled.pj)
    if destin - result.roll.destin > rolled.pj.destin:
        raise Refusal(_("Il ne te reste que %(left)d Destin.") % {"left": rolled.pj.destin}, field="destin")
    revise(write, rolled, facts)


@action
def keep(write: Write, *, card: int) -> None:
    rolled = write.card(card, Rolled)
    revise(write, rolled, play.keep(rolled.result))


@action
def put_away(write: Write, *, card: int) -> None:
    rolled = write.card(card, Rolled)
    result = rolled.result
    if not result.roll.put_away:
        revise(write, rolled, replace(play.put_away(result), closed_by=rolled.ref if result.open else 0))


@action
def resume(write: Write, *, card: int) -> None:
    """Take back « En rester là »."""
    rolled = write.card(card, Rolled)
    facts = play.resume(rolled.result)
    if facts.closed_by == rolled.ref:
        facts = replace(facts, kept=moved_on(write, rolled), closed_by=0)
    revise(write, rolled, facts)


@mc_action
def reopen(write: Write, *, card: int) -> None:
    """The MC lets Destin be spent again on a roll that was closed too soon."""
    rolled = write.card(card, Rolled)
    revise(write, rolled, replace(rolled.roll, kept=False, put_away=False, closed_by=0))


@action
def choose(write: Write, *, card: int, option: str, chosen: bool = True) -> None:
    rolled = write.card(card, Rolled)
    result = rolled.result
    facts = play.choose(result, option, chosen=chosen)
    if chosen and facts.nae_object:
        item = write.get(Item, facts.nae_object.ref)
        if all(each.id != option for each in result.options_at(item.fiabilite)):
            raise Refusal(_("%(name)s n’a plus de Fiabilité à perdre.") % {"name": item.name})
    revise(write, rolled, facts)


@action
def ask(write: Write, *, card: int, question: str) -> None:
    rolled = write.card(card, Rolled)
    revise(write, rolled, play.ask(rolled.result, question))


@action
def unask(write: Write, *, card: int, index: int) -> None:
    rolled = write.card(card, Rolled)
    revise(write, rolled, play.unask(rolled.result, index))
    store_filings(write, rolled, rolled.filings)


@action
def roll_damage(write: Write, *, card: int, faces: Sequence[int] | None = None, of_two: OfTwo = "") -> None:
    rolled = write.card(card, Rolled)
    result = derive(rolled.move, play.roll_twice(rolled.result, of_two))
    thrown = dice.throw(result.damage_to_roll if result.damage_due else (), faces, result.roll.house)
    revise(write, rolled, play.add_damage(result, thrown, real=faces is not None))


@action
def roll_own_harm(write: Write, *, card: int, faces: Sequence[int] | None = None) -> None:
    """Roll what the Move makes its roller suffer or recover."""
    rolled = write.card(card, Rolled)
    result = rolled.result
    assert rolled.pj
    refuse_if_dead(rolled.pj)
    thrown = dice.throw(result.harm_to_roll if result.harm_due else (), faces, result.roll.house)
    revise(write, rolled, play.add_harm(result, thrown, real=faces is not None))


@mc_action
def waive_nae_test(write: Write, *, card: int, item: int | None = None) -> None:
    rolled = write.card(card, Rolled)
    revise(write, rolled, play.settle_nae_test(rolled.result, waived=True, ref=item))


@mc_action
def demand_nae_tests(write: Write, *, card: int) -> None:
    """The tests that the MC waived are owed again."""
    rolled = write.card(card, Rolled)
    revise(write, rolled, replace(rolled.roll, nae_waived=False, waived_objects=()))


@action
def confirm_death(write: Write, *, card: int) -> None:
    rolled = write.card(card, Rolled)
    revise(write, rolled, play.confirm_death(rolled.result))


@action
def spend_garde(write: Write, *, boon: int, question: str = "") -> None:
    """One garde for one of the Move's questions or, where it lists none, for whatever the table agrees."""
    garde = write.get(Boon, boon)
    pj = garde.pj
    write.require_control(garde)
    if garde.kind != BoonKind.GARDE:
        raise NotYours
    refuse_if_dead(pj)
    source = write.adopt(garde.granted_by)
    if not garde.left:
        raise Refusal(_("Il ne reste plus de garde."))
    if source.move.questions and not source.move.question(question):
        raise Refusal(_("Choisis une question de la liste."))
    card = write.new_card(
        GardeQuestion((Asked(question if source.move.questions else ""),), garde.name),
        pj=pj,
        revision=source.revision,
        **write.audience(secret=not source.shown),
    )
    if source.audience == Audience.MC:
        file_by_names(write, card, card.names)
    else:
        store_filings(write, card, inherited_from(source))
    settle(write, card, {Counter.of(garde, "left"): -1})
    close_rolls(write, [source], by=card)
    write.acted(pj, card)
