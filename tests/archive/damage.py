"""Archives with a value out of place, and everything that a table might then do with them."""

from contextlib import suppress

from hypothesis import strategies as st

from rules.errors import RulesError
from sheets.actions import harm, prep, rolls, steps, undo
from sheets.actions.refusals import NotYours, Refusal
from sheets.models import Adversary, Boon
from tests.archive.files import ABSENT, put, sample

ODD = [ABSENT, None, True, -1, 0, 2**63, 1.5, "", " ", "\0", "\ud800", "%s{}", "1d0", [], [[]], {}, {"": 0}]


def _values(data, path=()):
    yield path, data
    if isinstance(data, dict | list):
        for step, inner in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _values(inner, (*path, step))


def damaged(name):
    """Gives the data and the path changed. A value from the same field elsewhere gets furthest."""
    found = [(path, value) for path, value in _values(sample(name)) if path]
    alike, fields = {}, {}
    for path, value in found:
        alike.setdefault(path[-1], []).append(value)
        fields.setdefault(tuple(step for step in path if isinstance(step, str)), []).append(path)

    @st.composite
    def archives(draw):
        path = draw(st.sampled_from(draw(st.sampled_from(list(fields.values())))))
        value = draw(st.sampled_from(alike[path[-1]]) | st.sampled_from(ODD) | st.integers(1, 100))
        return put(sample(name), path, value), path

    return archives()


def play_on(mc, card):
    """Each may be refused, but none may crash."""
    ref = {"card": card.ref}
    setup = rolls.Setup(attribute=card.stored_facts.get("attribute", ""), modifier=-3)
    adversaries = list(Adversary.objects.filter(campaign=card.campaign_id).values_list("ref", flat=True))
    attempts = [
        (steps.spend_destin, {**ref, "step": 0, "destin": 1}),
        *((steps.choose, {**ref, "option": o.id}) for o in (card.result.options if card.band else ())),
        *((action, ref) for action in (steps.roll_damage, rolls.roll_owed_nae_test, harm.roll_harm)),
        (steps.confirm_death, ref),
        (prep.hit, {**ref, "adversaries": adversaries}),
        *((steps.spend_garde, {"boon": boon.ref}) for boon in Boon.objects.filter(granted_by=card)),
        (rolls.roll, {"pj": card.pj.ref if card.pj else 0, "move": "", "setup": setup, "request": card.ref}),
        (rolls.impose_penalty, ref),
        (rolls.correct, {**ref, "step": 1, "setup": setup}),
        (undo.undo, ref),
    ]
    for action, arguments in attempts:
        with suppress(Refusal, NotYours, RulesError):
            action(mc, None, **arguments)
