"""The table's screen, cut off and set up again."""

from tests.live.stories import story, submit


@story
def a_television(game):
    yield submit(game.mc(), "tv-revoke")
    yield submit(game.mc(), "tv-open", language="fr")
    yield submit(game.mc(), "tv-new-code")
    yield submit(game.mc(), "tv-language", language="en")
    yield submit(game.mc(), "tv-invite")
    yield submit(game.mc(), "tv-clear")
