import pytest

from sheets.actions import changes, prep
from sheets.models import Card, Clock
from sheets.models.counters import Counter
from tests.archive.files import bring, exported, raw

pytestmark = pytest.mark.django_db


def test_a_reveal_from_a_file_of_format_1_is_withdrawn_and_travels_so():
    def told(seat):
        cards = Card.objects.filter(
            campaign=seat.campaign, audience="table", search_fr__contains="le guet arrive"
        )
        return [card.kind for card in cards]

    mc = bring(raw())
    clock = Clock.objects.get(name="Le guet arrive")
    changes.change(mc, None, counter=Counter.of(clock, "filled"), delta=1)
    before = told(mc)
    assert set(before) == {"event", "change"}
    prep.reveal(mc, None, model=Clock, ref=clock.ref, revealed=False)

    twin = bring(exported(mc))
    assert (exported(twin), told(twin)) == (exported(mc), [])
    prep.reveal(twin, None, model=Clock, ref=clock.ref, revealed=True)
    assert sorted(told(twin)) == sorted(before)
