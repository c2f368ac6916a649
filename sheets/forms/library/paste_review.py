"""A pasted Move laid out for checking: what was read, beside the words that it was read from."""

from collections.abc import Collection
from dataclasses import dataclass

from rules.moves import Effect, Move, Option, Outcome
from rules.reader import Doubt, Draft, Finding, Place
from rules.reader.phrases import key
from sheets.forms.library.paste_anchors import short_digest


@dataclass(frozen=True)
class Offer:
    finding: Finding
    box: str
    taken: bool


@dataclass(frozen=True)
class Passage:
    """A result or an option."""

    label: str  # What its source says before its text, unless that only repeats the band.
    source: str  # Empty unless it says more than the label and the text.
    effects: list[tuple[Effect, str]]  # Each with its sentence, unless that is the whole passage.
    offers: list[Offer]
    doubts: list[Doubt]


def offer_box(draft: Draft, offer: Finding) -> str:
    """An option that several results share is offered its effect once, for all of them."""
    place = offer.place
    where = draft.sources.get(place, place.option) if place.option else place.band
    return f"take:{draft.move.id}:{short_digest(bool(place.option), where, offer.effect)}"


class Review:
    def __init__(self, draft: Draft, move: Move, ticked: Collection[str]) -> None:
        self.draft, self.move = draft, move
        first = {offer_box(draft, offer): offer for offer in reversed(draft.offers)}
        self.offers = [Offer(offer, box, box in ticked) for box, offer in reversed(first.items())]

    @property
    def marks(self) -> int:
        return len(self.draft.doubts) + sum(not offer.taken for offer in self.offers)

    @property
    def general_doubts(self) -> list[Doubt]:
        return [doubt for doubt in self.draft.doubts if doubt.place.band not in self.move.outcomes]

    @property
    def general_offers(self) -> list[Offer]:
        """Those for a result that the Move does not have yet."""
        return [offer for offer in self.offers if offer.finding.place.band not in self.move.outcomes]

    def passage(self, band: str, option: Option | None = None) -> Passage:
        said: Outcome | Option = option or self.move.outcomes[band]
        place = Place("result", band, option.id if option else "")
        text, source = str(said.text), self.draft.sources.get(place, "")
        ends_with_text = bool(text) and source.lower().endswith(text.lower())
        label = source[: -len(text)] if ends_with_text else ""
        label = "" if band in key(label) else label
        offers = [offer for offer in self.offers if offer.finding.place == place]
        sentences = {each.effect: each.sentence for each in self.draft.effects if each.place == place}
        quoted = {effect: words for effect, words in sentences.items() if text.lower() not in words.lower()}
        offered = {offer.finding.effect for offer in offers} - sentences.keys()
        return Passage(
            label,
            "" if ends_with_text else source,
            [(effect, quoted.get(effect, "")) for effect in said.effects if effect not in offered],
            offers,
            [
                each
                for each in self.draft.doubts
                if (each.place.band, each.place.option) == (band, place.option)
            ],
        )

    def repeats_options(self, band: str, earlier: Collection[str]) -> bool:
        """Whether this result's list has been shown already, with all that there is to check in it."""
        places = (*(each.finding.place for each in self.offers), *(each.place for each in self.draft.doubts))
        options = self.move.outcomes[band].options
        is_marked = any(place.band == band and place.option for place in places)
        return not is_marked and any(self.move.outcomes[other].options == options for other in earlier)
