import pytest

from sheets.models import PJ, Adversary, Campaign, CampaignMove, Card, Clock, Item
from tests.bench import sizes
from tests.visitor import text_of

pytestmark = pytest.mark.slow


def test_the_usual_table_holds_what_it_says_and_takes_each_change(db):
    table = sizes.build(sizes.USUAL)

    counts = [model.objects.count() for model in (PJ, Item, CampaignMove, Adversary, Clock)]
    assert counts == [5, 50, 20, 10, 3]
    assert Card.objects.filter(kind="note").count() == 20
    assert Card.objects.filter(pinned=True).count() == 30
    mc = sizes.visitors(table)[0]
    page = text_of(mc.get())
    assert sum(f'<article id="c{card}"' in page for card in table.damage_cards) == 12

    before = Campaign.objects.get().last_entry
    for member, path, form in table.changes().values():
        member.post(path, **form)
    assert Campaign.objects.get().last_entry == before + 4
