"""A PJ is a name and six numbers."""

import re
from collections.abc import Mapping

from rules.text import Text, fold, signed

HINTS = {
    "SOL": Text("force", "strength"),
    "CEL": Text("vitesse, agilité", "speed, agility"),
    "TEM": Text("charme, entregent", "charm, social skill"),
    "ESP": Text("esprit, savoir", "wits, knowledge"),
    "DES": Text("destinée", "fate"),
    "RIC": Text("richesse", "wealth"),
}
ATTRIBUTES = tuple(HINTS)
SUGGESTED_SPREAD = (2, 1, 1, 0, 0, -1)
USUAL_RANGE = range(-2, 4)


def attribute_warnings(attributes: Mapping[str, int]) -> list[Text]:
    """Legal numbers that deserve a second look."""
    warnings = [
        Text(
            f"{code} {signed(value)} sort de la plage habituelle, de −2 à +3.",
            f"{code} {signed(value)} is outside the usual range, −2 to +3.",
        )
        for code, value in attributes.items()
        if value not in USUAL_RANGE
    ]
    if attributes["DES"] <= 0:
        warnings.append(
            Text(
                "Avec DES à 0 ou moins, pas de jet de Dernier soupir : c’est la mort.",
                "With DES at 0 or less there is no Dernier soupir roll: you die.",
            )
        )
    return warnings


def has_lien(liens: str, name: str) -> bool:
    """Whether the free text of a PJ's liens mentions that name, or one of its longer words."""
    written = set(re.findall(r"\w+", fold(liens)))
    words = re.findall(r"\w+", fold(name))
    return any(word in written for word in [word for word in words if len(word) > 2] or words)
