"""The X card. Neither pressing it nor lifting it leaves a trace of who did."""

from sheets.actions.journal import action
from sheets.actions.write import Write
from sheets.models.facts import Event


@action
def pause(write: Write, *, paused: bool) -> None:
    write.anonymous = write.vital = True
    if write.campaign.paused != paused:
        write.set(write.campaign, paused=paused)
        write.new_card(Event("paused" if paused else "resumed"))
