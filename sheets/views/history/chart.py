"""The 2d6 of a game session against their expected spread, in the units of an SVG drawing."""

from collections import Counter
from dataclasses import dataclass

from rules.bands import odds

STEP = 30
BASELINE = 120
TALLEST = 100


@dataclass(frozen=True)
class Bar:
    total: int
    count: int
    expected: float
    x: int
    height: int
    top: int
    expected_top: int


def dice_chart(throws: list[int]) -> list[Bar]:
    if not throws:
        return []
    counts = Counter(throws)
    expected = {total: float(len(throws) * (odds(0, total) - odds(0, total + 1))) for total in range(2, 13)}
    scale = TALLEST / max(*counts.values(), *expected.values())
    bars = []
    for place, (total, usual) in enumerate(expected.items()):
        height = round(counts[total] * scale)
        x = place * STEP + STEP // 2
        bars.append(
            Bar(total, counts[total], usual, x, height, BASELINE - height, BASELINE - round(usual * scale))
        )
    return bars
