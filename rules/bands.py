"""What a total of 2d6 means, and how likely it is."""

from enum import Enum
from fractions import Fraction
from itertools import product

from rules.errors import RulesError
from rules.text import Text


class Band(Enum):
    MISS = "6-"
    PARTIAL = "7-9"
    FULL = "10+"
    SMASHING = "12+"

    @property
    def label(self) -> Text:
        return _LABELS[self]


_LABELS = {
    Band.MISS: Text("Échec", "Miss"),
    Band.PARTIAL: Text("Réussite partielle", "Partial success"),
    Band.FULL: Text("Réussite franche", "Full success"),
    Band.SMASHING: Text("Réussite fracassante", "Smashing success"),
}
THRESHOLDS = {Band.PARTIAL: 7, Band.FULL: 10, Band.SMASHING: 12}


def whole(*values: object) -> None:
    """Refuse anything but integers, so that a caller's slip never passes for a result."""
    for value in values:
        if type(value) is not int:
            raise RulesError(f"{value!r} n’est pas un nombre entier.", f"{value!r} is not a whole number.")


def band(total: int) -> Band:
    whole(total)
    return next((each for each, least in reversed(THRESHOLDS.items()) if total >= least), Band.MISS)


def odds(bonus: int, at_least: int) -> Fraction:
    """The exact chance that 2d6 + bonus reaches `at_least`."""
    whole(bonus, at_least)
    return Fraction(sum(a + b + bonus >= at_least for a, b in product(range(1, 7), repeat=2)), 36)


def band_odds(bonus: int) -> tuple[Fraction, Fraction, Fraction]:
    """The chances of an échec, a 7–9 and a 10+."""
    partial, full = odds(bonus, THRESHOLDS[Band.PARTIAL]), odds(bonus, THRESHOLDS[Band.FULL])
    return 1 - partial, partial - full, full


def nae_fails(die: int, fiabilite: int) -> bool:
    whole(die, fiabilite)
    if not 1 <= die <= 6:
        raise RulesError("Le dé Nae va de 1 à 6.", "The Nae die shows 1 to 6.")
    if fiabilite < 0:
        raise RulesError("La Fiabilité ne descend pas sous 0.", "Fiabilité does not go below 0.")
    return die == 6 or die > fiabilite
