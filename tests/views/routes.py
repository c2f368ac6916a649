"""Every route, with its URL filled in to point at one PJ's belongings."""

import re
from dataclasses import dataclass

from django.urls import URLResolver, get_resolver


@dataclass(frozen=True)
class Route:
    name: str
    pattern: str
    policy: str | None
    methods: tuple[str, ...]

    @property
    def of_a_seat(self):
        return self.pattern.startswith("t/<slug:seat>/")

    @property
    def arguments(self):
        return set(re.findall(r"<\w+:(\w+)>", self.pattern)) - {"seat"}

    def path(self, values):
        """Relative to the seat. `ref` is looked up by the word before it, as in `clock-<int:ref>`."""

        def value(found):
            return found[1] + str(values[found[1].rstrip("-") if found[2] == "ref" else found[2]])

        return re.sub(r"(\w*-?)<\w+:(\w+)>", value, self.pattern.removeprefix("t/<slug:seat>/"))


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, pattern)
        else:
            view = vars(each.callback)
            yield Route(each.name, pattern, view.get("policy"), tuple(view.get("methods", ["GET"])))


def belongings(seat, card):
    """A value for each argument that a seat's URL may have."""
    campaign, pj = seat.campaign, seat.pjs.first()
    return {
        "pj": pj.ref,
        "card": card,
        "item": pj.items.first().ref,
        "lien": pj.lien_set.first().ref,
        "boon": pj.boons.last().ref,
        "seat": seat.ref,
        "device": seat.sign_ins.first().pk,
        "adversary": campaign.adversary_set.first().ref,
        "scene": campaign.scene_set.first().ref,
        "loot": campaign.sceneloot_set.first().ref,
        "clock": campaign.clock_set.first().ref,
        "archetype": campaign.archetype_set.first().ref,
        "marqueur": campaign.marqueur_set.first().ref,
        "page": campaign.picture_set.first().page.ref,
        "picture": campaign.picture_set.first().ref,
        "theory": campaign.theory_set.first().ref,
        "move_id": "tirer",
        "before": 10**6,
        "session": 1,
        "index": 0,
        "name": "pause",
    }
