"""Cards that a screen may be showing, and that its seat may no longer see."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from sheets.models import Card, Seat


def blank_cards(seat: Seat, changed: list[Card]) -> list[SafeString]:
    """An empty card to take the place of each. Those that were always secret get none, not even a ref."""
    unseen = [card for card in changed if not card.visible_to(seat)]
    reveals = [card for card in unseen if card.facts.get("what") == "revealed"]
    refs = {ref for card in reveals for ref in (card.ref, *card.facts.get("withdrawn", ()))}
    blank = '<article id="c{0}" data-ref="{0}" data-v="{1}" hidden></article>'
    return [format_html(blank, card.ref, card.version) for card in unseen if card.ref in refs]
