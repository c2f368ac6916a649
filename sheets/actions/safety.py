"""The X card. Neither pressing it nor lifting it leaves a trace of who did."""

from sheets.actions.journal import Write, action
from sheets.models import CardKind, topics
from sheets.models.facts import Event


@action
def pause(write: Write, *, paused: bool) -> None:
    write.anonymous = write.vital = True
    if write.campaign.paused != paused:
        write.set(write.campaign, paused=paused)
        write.new_card(CardKind.EVENT, Event("paused" if paused else "resumed"))
        write.touch(topics.CAMPAIGN)
