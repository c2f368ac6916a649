"""The subjects that a write can touch. Each part of a screen is redrawn when one of its topics is."""

CAMPAIGN = "campaign"  # Its name, game session, pause, lines and veils.
ROSTER = "roster"  # Which seats and PJs there are, what they are called, and who plays whom.
SEATS = "seats"  # Links and devices. No live part shows them, but their changes get an entry.
LIBRARY = "library"  # Moves, rôles, peuples, Marqueurs and house rules.
ADVERSARIES = "adversaries"
CLOCKS = "clocks"
NOTES = "notes"
FACTS = "facts"
TODO = "todo"
SESSION_END = "session-end"


def status(pj: int) -> str:
    """A PJ's counters, aids, bonuses and garde."""
    return f"status:{pj}"


def unfinished(pj: int) -> str:
    """A PJ's rolls that have steps left."""
    return f"unfinished:{pj}"


def calls(pj: int) -> str:
    """The requests and the damage that wait for a PJ."""
    return f"calls:{pj}"


def activity(pj: int) -> str:
    """When a PJ last acted."""
    return f"activity:{pj}"


def sheet(pj: int) -> str:
    """A PJ's texts, gear and slow-moving numbers."""
    return f"sheet:{pj}"


def panels(pj: int) -> str:
    """Whatever a PJ's next roll depends on."""
    return f"panels:{pj}"
