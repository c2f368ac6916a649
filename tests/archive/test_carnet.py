import io
import json
import random

import pytest
from PIL import Image

from sheets import limits
from sheets.actions.picture_decoder import WHOLE_BYTES
from sheets.actions.pictures import fit
from sheets.archive.document import open_archive
from sheets.archive.export import export_campaign
from sheets.archive.faults import BadFile
from sheets.archive.import_campaign import importing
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


@pytest.mark.slow
def test_a_full_carnet_is_exported_and_imported(tmp_path):
    noise = io.BytesIO()
    Image.frombytes("L", (1_500, 1_500), random.Random(0).randbytes(1_500**2)).save(noise, "PNG")
    mc, picture = MCFactory(), fit(noise)
    fill_carnet(mc, limits.PAGES, picture)
    with (tmp_path / "campaign.json").open("w+b") as file:
        export_campaign(mc, file)
        # With the heaviest pictures, in base64, there must still be room for a full journal.
        heavier = limits.PICTURES * (WHOLE_BYTES - len(picture.image)) * 4 // 3
        assert file.tell() + heavier < limits.CAMPAIGN_FILE - limits.BYTES
        with open_archive(file, most_bytes=limits.CAMPAIGN_FILE) as document:
            *_progress, twin = importing(document, None, None)
    assert twin.campaign.page_set.count() == limits.PAGES
    assert Picture.objects.filter(campaign=twin.campaign, image=picture.image).count() == limits.PICTURES
    assert twin.campaign.size == Campaign.objects.get(pk=mc.campaign_id).size
