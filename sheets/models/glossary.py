"""Which Marqueurs act in a campaign."""

from rules.marqueurs import Acting, acting
from rules.text import fold
from sheets.cache import cached
from sheets.models.campaign import Campaign
from sheets.models.topics import Topic

# What an entry takes in memory, in the cache's characters.
_ENTRY_SIZE = 300


def acting_in(campaign: Campaign, marqueurs: str) -> tuple[Acting, ...]:
    """Those of a line of Marqueurs that act."""
    return acting(marqueurs, _glossary(campaign), usual=campaign.usual_marqueurs) if marqueurs else ()


def _glossary(campaign: Campaign) -> dict[str, Acting]:
    def read() -> dict[str, Acting]:
        return {fold(each.name): each.acting for each in campaign.marqueur_set.all() if each.acting.acts}

    key = campaign.slug, campaign.history, "glossary", campaign.touched.get(Topic.LIBRARY, 0)
    return cached(key, read, lambda entries: _ENTRY_SIZE * (len(entries) + 1))
