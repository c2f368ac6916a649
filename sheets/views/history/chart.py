"""The 2d6 of a game session against their expected spread."""

from rules.bands import odds


def dice_chart(throws: list[int]) -> list[tuple[int, int, float]]:
    """Each total, how many times it fell, and how many were expected."""
    return [
        (total, throws.count(total), float(len(throws) * (odds(0, total) - odds(0, total + 1))))
        for total in range(2, 13)
    ]
