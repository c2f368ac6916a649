"""The rulings that a campaign may change."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class HouseRules:
    destin_at_creation: int = 3
    destin_follows_des: bool = False
    xp_when_rescued: bool = False
    destin_when_dying: bool = True
    pv_at_creation: int = 12
    riposte_damage: str = "1d6"
    half_rounds_up: bool = True
    least_damage: int = 0
    aids_add_up: bool = False
    real_dice: bool = True
    hints: dict[str, str] = field(default_factory=dict)

    def destin_maximum(self, *, on_sheet: int, des: int) -> int:
        return max(des, 0) if self.destin_follows_des else on_sheet

    def count_aids(self, values: Sequence[int]) -> list[int]:
        """What each aid adds to a roll. One that does not count adds 0, and is used up all the same."""
        if self.aids_add_up or not values:
            return list(values)
        best, worst = max(values), min(values)
        counted = {values.index(best) if best > 0 else None, values.index(worst) if worst < 0 else None}
        return [value if index in counted else 0 for index, value in enumerate(values)]
