"""How a post's own punctuation reads."""

import pytest
from lxml import html

from sheets.actions import posts
from tests.actions.game import card_of
from tests.visitor import Visitor


@pytest.mark.parametrize("text", ["- Halte là !\n- Qui va là ?", "+ 2\n1. Non\n--", "2*3*4, (1+2)*SOL*2"])
def test_dashes_and_sums_read_as_typed(demo, text):
    card = card_of(posts.post(demo.odo, None, text=f"*Il crie.*\n{text}"))
    shown = html.fromstring(Visitor(demo.odo).get(f"card-{card.ref}").content.decode())
    assert shown.xpath("string(//*[@class='prose'])").strip() == f"Il crie.\n{text}"
