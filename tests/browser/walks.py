"""The walks through every screen, and the routes that each one shows."""

from collections.abc import Callable
from typing import NamedTuple

from tests.browser import rare_states, states


class Walk(NamedTuple):
    states: Callable
    # The demo's seat that it is made from.
    seat: str
    # By name, with spaces between them. The walk fails if its browser does not ask for each.
    routes: str


WALKS = {
    "player": Walk(
        states.player_states,
        "ysee",
        """table free-roll-panel order correction writing replying carnet page page-names fragment
        etats new-lien new-item giving pool-giving""",
    ),
    "player-extras": Walk(
        rare_states.player_extras,
        "corvin",
        "play panel purchases etat-reading item-panel rewriting narrating subjects",
    ),
    "mc": Walk(states.mc_states, "mc", "filing invite looting scenes-choosing bestiary-picking scene-giving"),
    "mc-extras": Walk(
        rare_states.mc_extras,
        "mc",
        "scene-bestiary library-new library-archetype library-marqueur imported print-moves new-link",
    ),
    "pages": Walk(
        states.page_states,
        "mc",
        """new-pj sides seats house-rules discord tv-remote history recap data portrait-edit card
        library library-paste library-move print-pj delete-campaign scenes scene chronique next-game-panel
        copy-campaign import-carnet import-preview guide rules import home host hosting-guide invitation
        open-link tv-code link tv-screen""",
    ),
    "outsider": Walk(rare_states.outsider_states, "mc", "deleted blank-sheet print-basic-moves"),
}

# The other routes that take a GET, by what they give.
NO_SCREEN_OF_THEIR_OWN = {
    "a file or data": """healthz manifest worker portrait picture thumbnail tv-picture tv-portrait
        tv-invitation host-backup export-campaign export-pack export-carnet export-journal export-pj
        export-chronique next-game-file recap-draft presence rights""",
    "part of a screen that is walked": "updates tv-updates older previously host-sharing",
    "a redirect, or a screen that is walked": """create demo language tv-link host-link host-create page-named
        library-correct import-part import-pack revoke-links rename-seat set-mc remove-seat sign-out lend-pj
        assign-pj mark-away replace-invitation close-invitation""",
}
