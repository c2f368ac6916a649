"""A game session's title and summary, and the date of the next game."""

from sheets.models import Campaign
from sheets.models.chapter import chapter_of
from sheets.models.tokens import version_of
from tests.chronique import in_days
from tests.live.stories import story, tap


def write(game, seat, field, value):
    seen = version_of(getattr(chapter_of(Campaign.objects.get(pk=game.campaign.pk), 1), field))
    return tap(seat, "text", text=f"session-1-{field}", value=value, seen=seen)


@story
def a_summary(game):
    scribe = game.demo.ysee
    yield write(game, game.mc(), "title", game.words())
    yield tap(game.mc(), "recap-1-scribe", scribe=scribe.ref)
    yield write(game, scribe, "summary", f"{game.words()}, à [[la Vieille Darse]]")
    yield tap(game.mc(), "recap-1-scribe", scribe=0)


@story
def the_next_game(game):
    yield tap(game.mc(), "next-game", when=f"{in_days(game.random.randint(2, 30))}T20:30", offset=60)
    yield tap(game.mc(), "next-game-none")
