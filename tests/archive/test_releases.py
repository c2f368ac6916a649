"""The files that each release exported open whole. `tools.sample_database` stores them."""

import io
import json

import pytest

from sheets.archive.export import PACK_PARTS, export_campaign, export_pack, export_pj
from sheets.archive.markdown import pending
from sheets.models import PJ
from tests.archive.files import add, as_much_as, bring, written
from tests.factories import MCFactory
from tools.sample_database import ARCHIVES

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.parametrize("release", sorted(ARCHIVES.glob("*")), ids=lambda folder: folder.name),
]


def stored(release, name):
    return json.loads((release / f"{name}.json").read_bytes())


def renumbered(pack):
    """An import gives new refs. Here, each becomes its record's section and place."""
    lists = {section: records for section, records in pack.items() if isinstance(records, list)}
    places = {
        str(record["ref"]): f"{section} {place}"
        for section, records in lists.items()
        for place, record in enumerate(records)
        if "ref" in record
    }

    def placed(field, value):
        if field.endswith("mentions"):
            return {places[ref]: names for ref, names in value.items()}
        return places[str(value)] if value and field in ("ref", "page", "scene", "place", "group") else value

    return pack | {
        section: [{field: placed(field, value) for field, value in record.items()} for record in records]
        for section, records in lists.items()
    }


def test_a_campaign_comes_back_as_it_went_in(release):
    file = stored(release, "campaign")
    again = json.loads(written(export_campaign, bring(file)))
    assert as_much_as(file, again) == file


def test_a_pj_comes_back_as_it_went_in(release):
    file, mc = stored(release, "pj"), MCFactory()
    add(mc, file)
    again = json.loads(written(export_pj, mc, PJ.objects.get().ref))
    assert as_much_as(file, again) == file


def test_a_pack_comes_back_as_it_went_in(release):
    file, mc = stored(release, "pack"), MCFactory()
    add(mc, file)
    mc.campaign.refresh_from_db()
    again = io.BytesIO()
    export_pack(mc, again, PACK_PARTS)
    assert as_much_as(renumbered(file), renumbered(json.loads(again.getvalue()))) == renumbered(file)


def test_a_carnets_notes_come_back_as_they_went_in(release, settings, tmp_path):
    settings.DATA, mc = tmp_path, MCFactory()
    with (release / "carnet.zip").open("rb") as file:
        list(pending.receive(mc, [("carnet.zip", file)]))
    pending.accept(mc, None, upload=pending.preview_for(mc).id, keep_both=False)
    pages = {page["name"]: page for page in stored(release, "campaign")["pages"]}
    assert {page.name: page.kind for page in mc.campaign.page_set.all()} == {
        name: page.get("kind", "note") for name, page in pages.items()
    }
    for page in mc.campaign.page_set.all():
        # A link takes the capitals of its file's name, and what was learned follows the text.
        assert page.text.lower().startswith(pages[page.name].get("text", "").lower())
        assert page.secret.lower().startswith(pages[page.name].get("secret", "").lower())
