import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from sheets.archive.export import export_campaign
from sheets.models import PJ, Campaign, Portrait, Seat
from tests.archive.files import Table, bring, put, raw, sample, written
from tests.factories import PJFactory, SeatFactory
from tests.visitor import Visitor, text_of

pytestmark = pytest.mark.django_db

LINES = {"Accept": "application/x-ndjson"}


@pytest.fixture
def table():
    return Table(bring(raw()))


def upload(content, name="file"):
    return {name: SimpleUploadedFile("export.json", content)}


def picture():
    file = io.BytesIO()
    Image.new("RGB", (40, 60), "red").save(file, "JPEG")
    return upload(file.getvalue(), "image")


def body(response):
    return b"".join(response.streaming_content)


def lines(response):
    return [json.loads(line) for line in body(response).splitlines()]


def test_a_player_is_offered_and_given_only_what_is_theirs(table):
    odo, maelle = table.pj("Odo").ref, table.pj("Maëlle").ref
    player, mc = Visitor(table.seat("Odo")), Visitor(table.mc)
    theirs = [f"export-pj-{odo}", f"print-{odo}", "export-journal", "print-moves"]
    others = [f"export-pj-{maelle}", f"print-{maelle}", "export-campaign", "export-pack", "delete"]
    page, whole_page = text_of(player.get("data")), text_of(mc.get("data"))
    for path in theirs + others:
        assert (f'href="{path}"' in page, player.get(path).status_code) == (
            (True, 200) if path in theirs else (False, 404)
        )
        assert (f'href="{path}"' in whole_page, mc.get(path).status_code) == (True, 200)


def test_an_export_is_a_download_with_a_safe_name(table):
    Campaign.objects.update(name='Cœur "d’été"\r\n/..')
    response = Visitor(table.mc).get("export-campaign")
    assert response["Content-Disposition"].startswith('attachment; filename="coeur-dete-20')
    assert "no-store" in response["Cache-Control"]
    assert body(response) == written(export_campaign, table.mc)


def test_a_stranger_imports_a_campaign_and_sits_as_its_mc(client):
    response = client.post("/import", upload(raw()), follow=True)
    assert "« Les Brumes du port » reprend à la séance 2" in text_of(response)
    assert client.get(f"/t/{Seat.objects.get(is_mc=True).slug}/export-campaign").status_code == 200
    assert client.get(f"/t/{Seat.objects.get(name='Odo').slug}/").status_code == 404


def test_a_script_is_told_of_progress_uncompressed_and_then_where_to_go(client):
    data = sample()
    data["entries"] += [data["entries"][-1] | {"number": n} for n in range(len(data["entries"]) + 1, 1_100)]
    headers = {**LINES, "Accept-Encoding": "gzip"}
    first, second, last = lines(client.post("/import", upload(json.dumps(data).encode()), headers=headers))
    assert 0 < first["done"] < second["done"] < 1
    assert last == {"go": f"/t/{Seat.objects.get(is_mc=True).slug}/imported"}


@pytest.mark.parametrize(
    ("data", "message"),
    [(None, "Choisis d’abord un fichier"), (b"", "Ce fichier est vide"), (raw()[:9_000], "incomplet")],
    ids=["none", "empty", "cut"],
)
def test_a_wrong_file_is_explained_to_a_form_and_to_a_script(client, data, message):
    page, script = (
        client.post("/import", {} if data is None else upload(data), headers=h) for h in ({}, LINES)
    )
    assert (page.status_code, message in text_of(page)) == (422, True)
    assert message in lines(script)[0]["error"]
    assert not Campaign.objects.exists()


def test_an_import_needs_the_hosts_passphrase(client, settings):
    settings.PASSPHRASE = "sésame"
    assert "mot de passe" in lines(client.post("/import", upload(raw()), headers=LINES))[0]["error"]
    assert not Campaign.objects.exists()
    assert client.post("/import", {**upload(raw()), "passphrase": "Sésame "}).status_code == 302


def test_a_player_imports_a_pj_and_lands_on_its_sheet():
    player = Visitor(SeatFactory())
    response = player.post("import", upload(raw("pj")), follow=True)
    assert response.redirect_chain == [(player.url(f"pj-{PJ.objects.get().ref}"), 302)]
    assert "Beau parleur" in text_of(response)


def test_the_mc_is_told_what_a_pack_added_and_what_it_left(table):
    pack = put(sample("pack"), ["moves", 0, "move", "name"], "<i>Feinte")
    response = Visitor(table.mc).post("import", upload(json.dumps(pack).encode()))
    assert "Ajouté :</b> <i>Feinte </p>" in " ".join(text_of(response).split())
    assert b"<i>Feinte" not in response.content
    assert "Duelliste, Insulaire, bruyant, Gamberger" in text_of(response)


def test_a_refusal_shows_a_files_own_words_as_text(table):
    response = Visitor(table.mc).post("import", upload(json.dumps(sample("pj") | {"<i>": 1}).encode()))
    assert (response.status_code, b"<i> :" in response.content) == (422, False)
    assert "<i> : ce champ est inconnu" in text_of(response)


def test_the_mc_is_told_that_importing_a_pack_is_for_good(table):
    assert "L’import d’un pack ne s’annule pas." in text_of(Visitor(table.mc).get("data"))


def test_deleting_offers_the_export_and_takes_the_campaigns_name(table):
    mc = Visitor(table.mc)
    page = text_of(mc.get("delete"))
    assert 'href="export-campaign"' in page
    assert "Elle reste dans les sauvegardes de l’hôte" in page
    assert mc.post("delete", {"name": "oui"}).status_code == 422
    assert Visitor(table.seat("Odo")).post("delete", {"name": "Les Brumes du port"}).status_code == 404
    assert Campaign.objects.exists()
    assert "Campagne supprimée" in text_of(mc.post("delete", {"name": " les brumes du PORT"}))
    assert (Campaign.objects.exists(), mc.get().status_code) == (False, 404)


def test_a_portrait_is_seen_by_the_table_cached_by_version_and_changed_by_its_player():
    pj = PJFactory()
    player, friend = Visitor(pj.seat), Visitor(SeatFactory(campaign=pj.campaign))
    edit, image = f"portrait-edit-{pj.ref}", f"portrait-{pj.ref}"
    assert friend.post(edit, picture()).status_code == 404
    assert player.post(edit, picture()).status_code == 302
    pj.refresh_from_db()
    seen = friend.get(f"{image}?v={pj.portrait}")
    assert (seen["Content-Type"], seen.content) == ("image/webp", bytes(Portrait.objects.get().image))
    assert "immutable" in seen["Cache-Control"]
    assert "no-store" in friend.get(f"{image}?v=old")["Cache-Control"]
    assert Visitor(SeatFactory()).get(image).status_code == 404
    assert "Cette image est illisible" in text_of(player.post(edit, upload(b"<svg/>", "image")))
    assert friend.get(image).status_code == 200
    player.post(edit, {"remove": "1"})
    assert friend.get(image).status_code == 404


def test_a_printed_sheet_has_the_pjs_numbers_gear_and_garde(table):
    page = text_of(Visitor(table.seat("Odo")).get(f"print-{table.pj('Odo').ref}"))
    for words in (
        "<b>TEM</b> <strong>+2",
        "<td>1d6+1</td>",
        "Garde 2 · Le capitaine",
        "Beau parleur",
        "poigne",
    ):
        assert words in " ".join(page.split())


def test_the_printed_moves_are_those_that_the_seat_can_play(table):
    names = ("Botte secrète", "Beau parleur", "En imposer", "Tu te creuses la tête")
    seats = [table.mc, table.seat("Maëlle"), table.seat("Odo"), SeatFactory(campaign=table.mc.campaign)]
    pages = [text_of(Visitor(seat).get("print-moves")) for seat in seats]
    assert [[name in page for name in names] for page in pages] == [
        [True, True, False, True],
        [True, False, False, True],
        [False, True, False, True],
        [False, False, False, True],
    ]
    assert "(Destin +1)" in pages[0]
