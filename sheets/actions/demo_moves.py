"""The demo's Move that two PJs share, and that waits for the MC's request."""

from dataclasses import replace

from django.utils.translation import gettext as _

from rules import read_moves
from rules.moves import Effect, Kind
from sheets.actions import library
from sheets.models import PJ, Seat


def add_the_dive(host: Seat, *divers: PJ) -> None:
    (move,) = read_moves(
        _(
            "Plonger dans le port (SOL)\nQuand tu te jettes dans l’eau noire, lance SOL.\n"
            "Sur 10+, tu ressors où tu veux.\nSur 7-9, tu ressors, en claquant des dents.\n"
            "Sur 6-, la houle te plaque contre la coque."
        )
    )
    chilled = Effect(Kind.GIVE_ETAT, etat=_("Frissons −1 CEL"))
    effects = {"7-9": (chilled,), "6-": (chilled, Effect(Kind.SUFFER, formula="1d4"))}
    outcomes = {band: replace(each, effects=effects.get(band, ())) for band, each in move.outcomes.items()}
    scope = library.Scope(shared_with=tuple(pj.ref for pj in divers), on_request=True)
    library.add_moves(host, None, moves=[replace(move, icon="wind", outcomes=outcomes)], scope=scope)
