"""What a screen shows, from its socket alone, and what it should not have been sent."""

import re

_ENTRY = re.compile(r'<div data-entry="(\d+)"')
_VERSION = re.compile(r'data-v="(\d+)"[^<>]*>')
_ID = re.compile(r'\sid="([\w-]+)"')
_CARD = re.compile(r'<article id="c(\d+)".*?</article>', re.DOTALL)


def entry_of(update):
    return int(_ENTRY.match(update)[1])


def _fragments(update):
    """Any element with an id and a version: a card, a part, a list, a row, or a placeholder for a piece."""
    for version in _VERSION.finditer(update):
        if name := _ID.search(update, update.rfind("<", 0, version.start()), version.end()):
            yield name[1], int(version[1])


def versions_in(update):
    """The version of each fragment, by id."""
    return dict(sorted(_fragments(update)))


def cards_in(update):
    return {int(card[1]): card[0] for card in _CARD.finditer(update)}


class Screen:
    def __init__(self, entry):
        self.opened_at = self.entry = entry
        self.versions = {}
        self.twice = 0

    def apply(self, update):
        for name, version in _fragments(update):
            # A fragment may come again inside the one that holds it. A card has no such excuse.
            self.twice += bool(re.fullmatch(r"c\d+", name)) and version <= self.versions.get(name, 0)
            self.versions[name] = max(version, self.versions.get(name, 0))
        self.entry = max(self.entry, entry_of(update))

    def lacks(self, update):
        """How many of these fragments changed since the screen opened, and never reached it."""
        wanted = versions_in(update).items()
        return sum(version > self.versions.get(name, self.opened_at) for name, version in wanted)
