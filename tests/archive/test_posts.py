import json

import pytest

from sheets.archive.export import export_campaign
from sheets.archive.faults import BadFile
from tests.archive.files import bring, written
from tests.carnet import done, new_page
from tests.visitor import Visitor, text_of


@pytest.fixture
def exported(demo):
    """A file whose last two cards are a post that mentions a hidden page, and a reply to it."""
    mc = Visitor(demo.mc)
    new_page(mc, "Varn")
    card = done(mc.tap("post", text="[[Varn|Un homme]] entre.", to=demo.odo.ref))
    done(Visitor(demo.odo).tap(f"card-{card}-reply", text="Je le *salue*.", pj=demo.odo.pj.ref))
    return json.loads(written(export_campaign, demo.mc))


def test_posts_travel_with_their_audience_their_mentions_and_what_awaits(demo, exported):
    host = bring(exported)
    seats = host.campaign.seat_set
    mc, odo, ysee = (Visitor(each) for each in (host, seats.get(name="Odo"), seats.get(name="Ysée")))
    post, reply = (f"card-{each['ref']}" for each in exported["cards"][-2:])
    assert ">Un homme</a> entre." in text_of(mc.get(post))
    assert "<p>Un homme entre.</p>" in text_of(odo.get(post))
    assert "data-awaits" in text_of(mc.get(reply))
    assert ysee.get(reply).status_code == 404
    assert "Je saute du bastingage" in text_of(ysee.get("history?q=bastingage"))


def test_a_reply_to_what_is_no_card_is_refused(demo, exported):
    exported["cards"][-1]["facts"]["reply_to"] = demo.odo.ref
    with pytest.raises(BadFile, match="reply_to"):
        bring(exported)
