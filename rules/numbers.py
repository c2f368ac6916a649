import re

from rules.errors import RulesError
from rules.text import plain

__all__ = ["parse_number"]

# From two to twelve, in both languages.
SPELT = {
    word: number
    for words in (
        "deux trois quatre cinq six sept huit neuf dix onze douze",
        "two three four five six seven eight nine ten eleven twelve",
    )
    for number, word in enumerate(words.split(), 2)
}
_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,9}|[0-9]{1,3}(?: [0-9]{3}){1,2})")


def parse_number(text: str) -> int:
    """Read a whole number as people type it: `2`, `+2`, ` -1 `, `−1`, `1 000`."""
    match = _NUMBER.fullmatch(plain(text[:200]))
    if not match or len(text) > 200:
        raise RulesError(
            "Écris un nombre entier, comme 2, +1 ou −1.", "Enter a whole number, such as 2, +1 or −1."
        )
    return int(match[1] + match[2].replace(" ", ""))
