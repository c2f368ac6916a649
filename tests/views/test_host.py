import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from lxml import html

from sheets.hosting import host_key
from sheets.hosting.auto_backup import schedule
from sheets.hosting.auto_backup.making import Cause, Failure
from sheets.hosting.auto_backup.watcher import watcher
from sheets.models import Campaign, Entry, Seat, SignIn
from tests.factories import CampaignFactory, MCFactory, SeatFactory
from tests.views.routes import routes
from tests.visitor import Visitor, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def data(settings, tmp_path):
    settings.DATA = tmp_path
    (tmp_path / "backups").mkdir()
    return tmp_path


@pytest.fixture
def host(client):
    client.get(f"/host/enter/{host_key.secret()}", follow=True)
    return client


def listed(response):
    return html.fromstring(response.text).xpath("//*[@id='campaigns']//strong/text()")


def test_no_seat_and_no_address_makes_a_visitor_the_host(demo, data):
    (data / "backups/20300101-120000-auto.sqlite3").write_text("secrets")
    values = {"campaign": demo.campaign.slug, "name": "20300101-120000-auto"}
    guarded = [route.pattern for route in routes() if route.policy == "host"]
    paths = [re.sub(r"<\w+:(\w+)>", lambda found: values[found[1]], f"/{each}") for each in guarded]
    assert f"/host/campaigns/{demo.campaign.slug}" in paths
    mistaken = Client()
    assert mistaken.get(f"/host/enter/{host_key.secret()[:-1]}").status_code == 404
    visitors = [Client(REMOTE_ADDR="127.0.0.1"), Visitor(demo.mc).client, mistaken]
    sign_ins = SignIn.objects.count()

    for visitor in visitors:
        assert "/host/" not in visitor.get("/").text
        for path in paths:
            for response in (visitor.get(path), visitor.post(path, {"name": "La mienne"})):
                assert response.status_code == 404, path
                assert "tablee open" in response.text
    assert (SignIn.objects.count(), Campaign.objects.count(), schedule.is_on()) == (sign_ins, 1, True)


def test_deleting_the_key_signs_the_host_out(host, data):
    old = host_key.secret()
    assert 'href="/host/"' in host.get("/").text
    (data / "host-key").unlink()
    assert host.get("/host/").status_code == 404
    assert host.get(f"/host/enter/{old}").status_code == 404


def test_the_host_creates_a_first_campaign_without_their_own_passphrase(host, settings):
    settings.PASSPHRASE = "sésame"
    assert "ta première campagne" in text_of(host.get("/host/"))
    refused = host.post("/host/new", {"name": "  "})
    assert (refused.status_code, 'aria-invalid="true"' in refused.text) == (422, True)

    for _ in range(2):
        table = host.post("/host/new", {"name": "<b>Les Brumes</b>", "key": "sent-twice"}, follow=True)
    assert "Inviter" in table.text
    assert listed(host.get("/host/")) == ["<b>Les Brumes</b>"]


def test_the_host_gets_back_in_as_an_mc_who_is_still_at_the_table(host):
    campaign = MCFactory(removed=True).campaign
    SeatFactory(campaign=campaign)
    mc = MCFactory(campaign=campaign)
    path = f"/host/campaigns/{campaign.slug}"
    assert host.get(path).status_code == 405
    assert host.get(f"/t/{mc.slug}/").status_code == 404

    for _ in range(2):
        assert host.post(path)["Location"] == f"/t/{mc.slug}/"
    assert host.get(f"/t/{mc.slug}/").status_code == 200
    assert (SignIn.objects.count(), Entry.objects.count()) == (1, 1)
    assert host.post("/host/campaigns/gone").status_code == 404


def test_a_host_who_is_the_second_mc_keeps_their_own_seat():
    own = Visitor(MCFactory(campaign=MCFactory().campaign))
    own.client.get(f"/host/enter/{host_key.secret()}")
    assert own.client.post(f"/host/campaigns/{own.seat.campaign.slug}")["Location"] == own.url()
    assert Seat.objects.filter(sign_ins__isnull=False).get() == own.seat


def test_many_campaigns_are_paged_latest_first_and_found_by_name(host, django_assert_max_num_queries):
    for days in range(11):
        CampaignFactory(name=f"Table {days}", created_at=timezone.now() - timedelta(days=days + 1))
    CampaignFactory(name="Démo", demo=True)
    old = CampaignFactory(name="L’Été des cendres", created_at=timezone.now() - timedelta(days=90))
    host.post(f"/host/campaigns/{MCFactory(campaign=old).campaign.slug}")

    with django_assert_max_num_queries(5):
        assert listed(host.get("/host/")) == [old.name, *(f"Table {days}" for days in range(9))]
    for page in ("2", "99"):
        assert listed(host.get("/host/", {"page": page})) == ["Table 9", "Table 10", "Démo"]
    assert listed(host.get("/host/", {"q": " ETE ", "page": "x"})) == [old.name]
    assert "Aucune campagne ne porte ce nom" in host.get("/host/", {"q": "\x00%"}).text


def test_the_latest_backup_is_offered_and_no_other_file_is(host, data):
    host.post("/host/new", {"name": "Les Brumes"})
    for name in ("20200101-120000-auto", "20200102-120000-by-hand", "20200103-120000-before-restore", "mine"):
        (data / f"backups/{name}.sqlite3").write_text(name)

    page = host.get("/host/")
    [link] = html.fromstring(page.text).xpath("//a[contains(., 'la dernière sauvegarde')]/@href")
    download = host.get(link)
    assert download.getvalue() == b"20200102-120000-by-hand"
    assert download["Content-Disposition"].startswith("attachment")
    assert "no-store" in download["Cache-Control"]
    assert "Il s’est passé des choses depuis" in page.text
    for name in ("mine", "20200104-120000-auto", "..%2Fhost-key"):
        assert host.get(f"/host/backups/{name}/export").status_code == 404

    (data / f"backups/{timezone.now():%Y%m%d-%H%M%S}-auto.sqlite3").touch()
    assert "Il s’est passé des choses depuis" not in host.get("/host/").text


def test_the_host_turns_backups_off_and_on(host):
    host.post("/host/backups/off")
    assert not schedule.is_on()
    assert "Automatic backups are off" in host.get("/host/", headers={"Accept-Language": "en"}).text
    host.post("/host/backups/on")
    assert schedule.is_on()
    assert "toutes seules" in host.get("/host/").text


@pytest.mark.parametrize(
    ("cause", "advice"),
    [(Cause.NO_ROOM, "Fais de la place"), (Cause.DAMAGED, "plus ancienne"), (Cause.OTHER, "sont intactes")],
)
def test_a_failed_backup_says_what_to_do(host, monkeypatch, cause, advice):
    monkeypatch.setattr(watcher, "failure", Failure(cause, "<its own words>"))
    [alert] = html.fromstring(host.get("/host/").text).xpath("//*[@id='backups']//*[@role='alert']")
    assert advice in alert.text_content()
    assert "<its own words>" in alert.text_content()


@pytest.mark.parametrize(("language", "remote"), [("fr", "Jouer à distance"), ("en", "Play remotely")])
def test_the_hosting_guide_is_public_and_its_commands_can_be_pasted(client, language, remote):
    page = html.fromstring(client.get("/host/guide", headers={"Accept-Language": language}).text)
    assert page.get_element_by_id("remote").text == remote
    commands = page.xpath("//pre/code/text()")
    assert "tablee restore" in commands
    assert all(command.isascii() for command in commands)
