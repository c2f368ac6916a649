"""The data of every release opens in this one. `tools.sample_database` stores a sample of each."""

import json
import re
import zipfile

import pytest

from tests.archive.files import as_much_as
from tests.hosting.visitors import Visitor, assert_a_roll_is_seen_live
from tools import sample_database

# Each roll's band is derived again from its stored facts, by today's rules.
READ_BACK = """
import json
from django.apps import apps
from sheets.models import PJ, Card
from sheets.models.card_index import index_card
print(json.dumps({
    "pjs": list(PJ.objects.values_list("name", "pv", "destin", "xp")),
    "rolls": [(card.ref, band) for card in Card.objects.all() if (band := index_card(card).get("band"))],
    "counts": {model._meta.db_table: model.objects.count() for model in apps.get_models()},
}))
"""
USUAL_MARQUEURS = "from sheets.models import Campaign; print(Campaign.objects.get().usual_marqueurs)"
STORED = [
    pytest.param(file, id=file.stem, marks=() if file.stem == "0.1.0" else pytest.mark.slow)
    for file in sorted(sample_database.SAMPLES.glob("*.zip"))
]


@pytest.mark.parametrize("sample", [*STORED, pytest.param(None, id="next", marks=pytest.mark.slow)])
def test_a_releases_data_is_the_same_here_and_plays_on(sample, any_machine, tmp_path):
    if sample is None:
        sample_database.make(sample := tmp_path / "sample.zip")
    with zipfile.ZipFile(sample) as archive:
        archive.extractall(tmp_path)
    expected = json.loads((tmp_path / "expected.json").read_text())
    links, television = expected.pop("links"), expected.pop("television", None)

    any_machine.run("restore", tmp_path / "backup.sqlite3")
    assert expected["rolls"]
    assert as_much_as(expected, json.loads(any_machine.python(READ_BACK))) == expected
    server = any_machine.serve()
    mc, player, *_ = (Visitor(server.port).enter(link) for link in links.values())
    if sample.stem == "0.1.0":
        # Its Marqueurs were only words, and stay so until its MC says otherwise.
        assert any_machine.python(USUAL_MARQUEURS).strip() == "False"
        assert_notes_are_pages(mc, player)
    else:
        assert all(expected["counts"].values()), "tools/sample_campaign.py must store a row of each kind"
        assert_it_exports(mc, json.loads((tmp_path / "campaign.json").read_bytes()))
        screen = Visitor(server.port)
        assert expected["pjs"][0][0] in screen.get(screen.get(television).headers["location"]).text
    misses = {ref for ref, band in expected["rolls"] if band == "6-"}
    assert misses
    assert found(mc, "échec", "fr") == misses
    # A « misstep » is found too.
    assert found(mc, "miss", "en") >= misses
    assert_a_roll_is_seen_live(mc, player)


def assert_it_exports(mc, then):
    """What its release exported, and after that the entries of the devices that have just come in."""
    now = mc.get(f"{mc.seat}export-campaign").json()
    del now["entries"][len(then["entries"]) :]
    assert as_much_as(then, now) == then


def assert_notes_are_pages(mc, player):
    """The demo's private note, then the one for the table."""
    for words, readers in (("gailletin", [True, False]), ("décharge-t-il", [True, True])):
        pages = [each.get(f"{each.seat}carnet", params={"q": words}).text for each in (mc, player)]
        assert ['id="listed-' in page for page in pages] == readers


def found(visitor, words, language):
    page = visitor.get(f"{visitor.seat}history", params={"q": words}, headers={"Accept-Language": language})
    return {int(ref) for ref in re.findall(r'<article id="c(\d+)"', page.text)}
