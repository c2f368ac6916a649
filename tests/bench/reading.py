"""What reading a paste costs, by its size and its shape: `python -m tests.bench.reading`."""

import time
from contextlib import suppress
from pathlib import Path

from rules import RulesError, read_moves
from rules.reader import MAX_BYTES
from rules.reader.lines import MAX_LINES

CHAPTERS = Path(__file__).parents[1] / "rules" / "chapters"
MOVE = "Titre\nQuand tu sautes, lance SOL.\nSur 10+, choisis 1 :\n"


def filled(unit, size=MAX_BYTES):
    return unit * (size // len(unit.encode()))


def texts():
    book = "\n".join(path.read_text("utf-8") for path in sorted(CHAPTERS.iterdir()))
    return {
        "a book, 125 kB": filled(book, MAX_BYTES // 4),
        "a book, 250 kB": filled(book, MAX_BYTES // 2),
        "a book, 500 kB": filled(book),
        "one-word lines, 500 kB": filled("Mot\n"),
        "one-word lines, as many as are read": "Anticonstitutionnel\n" * (MAX_LINES - 1),
        "blank lines, 500 kB": filled(" \n"),
        "one line, 500 kB": filled("tu perds 1 PV, "),
        "results full of effects, 500 kB": filled(MOVE + "tu perds 1 PV, " * 1000 + "\n\n"),
        "lists with no bullets, 500 kB": filled(MOVE + "Tu arrives le premier en haut\n" * 70),
    }


def seconds(text):
    start = time.process_time()
    with suppress(RulesError):
        read_moves(text)
    return time.process_time() - start


if __name__ == "__main__":
    for name, text in texts().items():
        print(f"{min(seconds(text) for _ in range(3)):6.2f} s  {name}")
