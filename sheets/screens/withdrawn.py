"""Cards that a screen may be showing, and that its seat may no longer see."""

from django.utils.safestring import SafeString

from sheets.models import Card, Seat
from sheets.screens.drawing import draw_macro


def blank_cards(seat: Seat, changed: list[Card]) -> list[SafeString]:
    """An empty card to take the place of each. Those that were always secret get none, not even a ref."""
    unseen = [card for card in changed if not card.visible_to(seat)]
    reveals = [card for card in unseen if card.facts.get("what") == "revealed"]
    refs = {ref for card in reveals for ref in (card.ref, *card.facts.get("withdrawn", ()))}
    return [
        draw_macro("macros/envelopes.html", "blank_card", card.ref, card.version)
        for card in unseen
        if card.ref in refs
    ]
