"""The cards that are all about counters."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from django.utils.translation import gettext as _

from rules.damage import Harm, after_armour
from rules.marqueurs import Acting
from sheets.models.etats import Etat
from sheets.models.facts.base import CardKind, Facts
from sheets.models.marqueur_words import in_working
from sheets.models.pj import PJ, Item
from sheets.models.roll_words import charge_line
from sheets.models.topics import Topic
from sheets.models.wording import change_line, change_lines

if TYPE_CHECKING:
    from sheets.models.card import Card

_RANKED = re.compile(r"(?P<name>.+ )(?P<rank>[0-9]+)")


@dataclass(frozen=True, slots=True)
class Wound(Harm, Facts):
    """Damage taken, or healing."""

    kind = CardKind.HARM
    pending_topic = Topic.WOUNDS

    @property
    def acting(self) -> str:
        return in_working(self.marqueurs)

    def label(self, card: "Card") -> str:
        return _("Soins") if self.heals else _("Dommages subis")

    def title(self, card: "Card") -> str:
        return ", ".join([self.label(card), *change_lines(card)])

    def words(self, card: "Card") -> Iterator[str]:
        yield from Facts.words(self, card)
        yield from (self.formula, *(each.name for each in self.marqueurs))

    def state_of(self, card: "Card") -> dict[str, Any]:
        return dict.fromkeys(("pending", "owed"), self.faces is None)

    def is_played(self, card: "Card") -> bool:
        return self.faces is not None


@dataclass(frozen=True, slots=True)
class Struck:
    """An adversary that a hit landed on, with the armour that counted."""

    ref: int
    name: str
    armour: int = 0


@dataclass(frozen=True, slots=True)
class Change(Facts):
    reason: Literal["", "xp", "hit", "use"] = ""
    damage: int = 0
    armour: int = 0
    adversary: int = 0
    # Those of the weapon that acted on its armour. `armour` is what they left of it.
    marqueurs: tuple[Acting, ...] = ()
    # Those that the same gesture hit after `adversary`.
    others: tuple[Struck, ...] = ()
    # The table saw it, and no longer may: it told of a lien that has become secret.
    withdrawn: bool = False

    kind = CardKind.CHANGE

    @property
    def acting(self) -> str:
        return in_working(self.marqueurs)

    def label(self, card: "Card") -> str:
        labels = {"xp": _("XP dépensée"), "hit": _("Dommages infligés"), "use": _("Objet utilisé")}
        return labels.get(self.reason) or _("Changement")

    def title(self, card: "Card") -> str:
        return ", ".join(self.lines(card)) or card.text[:40]

    def lines(self, card: "Card") -> list[str]:
        if self.reason == "hit" and (self.others or not card.moved):
            return [self._blow_line(*blow) for blow in self.blows(card)]
        if self.reason == "use":
            return [_("utilise %(what)s") % {"what": charge_line(each)} for each in card.moved.values()]
        return change_lines(card)

    @property
    def adversaries(self) -> list[int]:
        return [self.adversary, *(each.ref for each in self.others)]

    def struck(self, card: "Card") -> tuple[Struck, ...]:
        return (Struck(self.adversary, card.text, self.armour), *self.others)

    def blows(self, card: "Card") -> list[tuple[str, str, int]]:
        """Those that fared alike, together: their names, what became of their PV, and their armour."""
        alike = defaultdict(list)
        moved = {counter.ref: applied for counter, applied in card.moved.items()}
        for each in self.struck(card):
            pv = moved.get(each.ref)
            alike[f"PV {pv.before} → {pv.after}" if pv else "", each.armour].append(each.name)
        return [(_listed(names), pv, armour) for (pv, armour), names in alike.items()]

    def _blow_line(self, names: str, pv: str, armour: int) -> str:
        if pv:
            return f"{names} · {pv}"
        wording = _("%(name)s : %(damage)d de dommages") if self.others else _("%(name)s encaisse %(damage)d")
        return wording % {"name": names, "damage": after_armour(self.damage, armour)}


def _listed(names: list[str]) -> str:
    """As in « Sbire 1, 2, 3, Garde »."""
    words, previous = [], None
    for name in names:
        found = _RANKED.fullmatch(name)
        words.append(found["rank"] if found and found["name"] == previous else name)
        previous = found["name"] if found else None
    return ", ".join(words)


@dataclass(frozen=True, slots=True)
class SessionEnd(Facts):
    confirmed: bool = False

    kind = CardKind.SESSION_END
    topic = Topic.SESSION

    def label(self, card: "Card") -> str:
        return "Fin de session"

    def words(self, card: "Card") -> Iterator[str]:
        yield from (self.label(card), _("séance %(number)s") % {"number": card.session}, *self.lines(card))
        yield _("le Destin est rechargé") if self.confirmed else _("Chacun fait son bilan.")

    def lines(self, card: "Card") -> list[str]:
        return [f"{name} · {' · '.join(lines)}" for name, lines in self.gains(card)]

    def gains(self, card: "Card") -> list[tuple[str, list[str]]]:
        """What it gave, PJ by PJ, then the items that it refilled and the états that it ended."""
        gains: dict[tuple[int, str], list[str]] = defaultdict(list)
        for counter, applied in card.moved.items():
            if counter.model is PJ and applied.delta:
                gains[counter.ref, applied.name].append(change_line(counter, applied, named=False))
        others = {
            _("Rechargé"): self._names(card, Item),
            _("Prend fin"): self._names(card, Etat),
        }
        by_pj = [(name, lines) for (_ref, name), lines in sorted(gains.items())]
        return by_pj + [(label, names) for label, names in others.items() if names]

    def _names(self, card: "Card", model: type[Item | Etat]) -> list[str]:
        return [each.name for counter, each in card.moved.items() if counter.model is model and each.delta]

    def state_of(self, card: "Card") -> dict[str, Any]:
        return {"pending": not self.confirmed}
