"""What each kind of card stores in `Card.facts`, and all that follows from it."""

from sheets.models.facts.base import CardKind, Facts
from sheets.models.facts.changes import Change, SessionEnd, Struck, Wound
from sheets.models.facts.filed import Filing
from sheets.models.facts.free_roll import FreeRoll
from sheets.models.facts.gifts import Gift, Lot
from sheets.models.facts.messages import Event, Request
from sheets.models.facts.pages import Note, PageCard, Shown
from sheets.models.facts.posts import Post
from sheets.models.facts.rolls import GardeQuestion, Rolled
from sheets.models.facts.scenes import SceneChange

FACTS: dict[str, type[Facts]] = {
    each.kind: each
    for each in (
        Rolled,
        FreeRoll,
        Wound,
        Change,
        Gift,
        GardeQuestion,
        Request,
        SessionEnd,
        Note,
        Post,
        Shown,
        SceneChange,
        Event,
    )
}
