from django.forms import model_to_dict

from sheets.models import PJ, Campaign, Card, CardKind, Entry, Seat
from sheets.models.fetching import attach, fetch, first


def test_fetch_gives_the_same_rows_as_the_orm(demo):
    campaign, pj = demo.campaign, demo.maelle.pj
    cases = [
        (Campaign, {"pk": campaign.pk}),
        (Seat, {"campaign": campaign, "is_mc": False, "removed": False}),
        (Seat, {"slug": "' OR '' = '"}),
        (Entry, {"campaign": campaign.pk, "key": None}),
        (PJ, {"name": "Maëlle"}),
        (PJ, {"name__startswith": "Ma"}),
        (PJ, {"ref": 10**30}),
        (PJ, {"ref__gt": -(10**30)}),
        (PJ, {"pk__in": []}),
        (PJ, {}),
        (Card, {"pj": pj, "kind": CardKind.ROLL}),
        (Card, {"awaits_mc": True}),
        (Card, {"revision": None, "kind__in": [CardKind.NOTE, CardKind.CHANGE]}),
        (Card, {"version__gt": 20, "version__lte": 40, "ref__lt": 45}),
    ]
    for model, filters in cases:
        expected = model.objects.filter(**filters)
        assert list(map(model_to_dict, fetch(model, **filters))) == list(map(model_to_dict, expected))
        assert fetch(model, order="-pk", limit=2, **filters) == list(expected.order_by("-pk")[:2])
        assert first(model, **filters) == expected.first()


def test_attach_loads_what_is_not_known_in_one_query(demo, django_assert_num_queries):
    cards, known = fetch(Card, campaign=demo.campaign), demo.maelle.pj
    with django_assert_num_queries(1):
        pjs = [card.pj for card in attach(cards, "pj", [known])]
    assert pjs == [card.pj for card in Card.objects.all()]
    assert all(pj is known for pj in pjs if pj == known)
