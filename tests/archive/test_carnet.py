import json

import pytest

from sheets import limits
from sheets.actions.demo.carnet import harbour_picture
from sheets.archive.export import export_campaign
from sheets.archive.faults import BadFile
from sheets.models import Campaign, Page, Picture
from tests.archive.files import bring, sample, written
from tests.bench.carnets import fill_carnet
from tests.carnet import done, fragment, listed, new_page
from tests.factories import MCFactory
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db


def test_the_notes_of_a_file_of_format_1_become_pages_with_their_audience():
    data = sample()
    reader, other = [seat["ref"] for seat in data["seats"] if not seat.get("is_mc")][:2]
    note = next(card for card in data["cards"] if card["kind"] == "note")
    note = {name: note[name] for name in ("kind", "number", "version", "session", "created_at", "seat")}
    notes = [
        {"text": "# Zéphyr à tous\n\n" + "Long. " * 3_000 + "Fin.", "audience": "table"},
        {"text": "Zéphyr à un seul", "audience": "seat", "recipient": reader},
        {"text": "Zéphyr au MC", "audience": "mc"},
        {"text": "Zéphyr annulé", "audience": "table", "undone": True},
    ]
    data["cards"] += [note | each | {"ref": ref} for ref, each in enumerate(notes, 9_000)]
    mc = bring(data)

    seats = [mc, *(mc.campaign.seat_set.get(ref=ref) for ref in (reader, other))]
    assert [listed(Visitor(seat), "q=zephyr") for seat in seats] == [
        ["Zéphyr à tous", "Zéphyr à un seul", "Zéphyr au MC"],
        ["Zéphyr à tous", "Zéphyr à un seul"],
        ["Zéphyr à tous"],
    ]
    assert Page.objects.get(name="Zéphyr à tous").text == notes[0]["text"]
    assert bring(written(export_campaign, mc)).campaign.page_set.count() == mc.campaign.page_set.count()


def test_a_carnet_reads_the_same_after_an_export_and_an_import(demo):
    mc = Visitor(demo.mc)
    removed = new_page(mc, "Le phare", text="Voir [[la Vieille Darse]]")
    done(mc.tap(f"page-{removed.ref}-show", seats=demo.corvin.ref))
    done(mc.tap(f"page-{removed.ref}-remove"))
    twin = bring(written(export_campaign, demo.mc))

    def read(seat):
        visitor = Visitor(seat)
        done(Visitor(seat.campaign.seat_set.get(is_mc=True)).tap(f"page-{removed.ref}-restore"))
        pages = fragment(visitor, "carnet").xpath("//li/a/@href")
        picture = visitor.get(f"picture-{seat.campaign.picture_set.get().ref}").content
        return picture, [fragment(visitor, each).text_content() for each in pages]

    for seat in (demo.mc, demo.corvin, demo.odo):
        assert read(twin.campaign.seat_set.get(ref=seat.ref)) == read(seat)


@pytest.mark.parametrize(
    ("section", "change", "message"),
    [
        ("pictures", {"image": "pas du base64 !"}, "pictures.1.image"),
        ("pictures", {"image": "AAAA"}, "pictures.1.image"),
        ("pages", {"readers": {"99999": 1}}, "pages.1.readers"),
        ("pages", {"mentions": {"x": ["a"]}}, "pages.1.mentions"),
        ("theories", {"page": 1}, "theories.1.page"),
    ],
)
def test_a_faulty_record_is_refused_by_its_place(demo, section, change, message):
    data = json.loads(written(export_campaign, demo.mc))
    data[section][0] |= change
    with pytest.raises(BadFile, match=message):
        bring(data)


def test_a_file_with_too_many_pages_is_refused(monkeypatch):
    mc = MCFactory()
    fill_carnet(mc, 3)
    monkeypatch.setattr(limits, "PAGES", 2)
    with pytest.raises(BadFile, match=r"pages\.3"):
        bring(written(export_campaign, mc))


def test_an_imported_carnet_has_the_same_pictures_and_counts_for_the_same_size():
    mc, picture = MCFactory(), harbour_picture()
    fill_carnet(mc, 3, picture)
    twin = bring(written(export_campaign, mc))
    assert Picture.objects.filter(campaign=twin.campaign, image=picture.image).count() == 3
    assert twin.campaign.size == Campaign.objects.get(pk=mc.campaign_id).size
