import re

import pytest
from django.test import Client

from sheets.actions import seating
from sheets.actions.seats import new_link
from sheets.models import PJ, Campaign, Entry, Seat, SignIn
from sheets.models.seat import DEVICE_COOKIE
from tests.factories import MCFactory
from tests.visitor import Visitor, text_of

pytestmark = pytest.mark.django_db


def test_a_campaign_is_made_once_however_often_its_form_is_sent(client):
    client.get("/")
    first, second = (client.post("/new", {"name": "  Les  Brumes ", "key": "k1"}) for _ in range(2))
    assert first.url == second.url
    assert Campaign.objects.get().name == "Les Brumes"
    assert "Les Brumes" in text_of(client.get("/"))
    assert "Les Brumes" not in text_of(Client().get("/"))


@pytest.mark.parametrize(("name", "message"), [(" ", "Il faut remplir"), ("x" * 81, "80 caractères au plus")])
def test_a_bad_name_is_explained_and_kept(client, name, message):
    response = client.post("/new", {"name": name})
    assert response.status_code == 422
    assert message in text_of(response)
    assert f'value="{name}"' in text_of(response)
    assert not Campaign.objects.exists()


def test_previewing_a_link_changes_nothing(client, demo):
    links = [f"/join/{demo.campaign.invitation}", f"/enter/{new_link(demo.odo)}"]
    counts = Seat.objects.count(), Entry.objects.count()
    assert [client.get(link).status_code for link in links] == [200, 200]
    assert (Seat.objects.count(), Entry.objects.count()) == counts
    assert not SignIn.objects.exists()


def test_an_invitation_never_claims_the_seat_of_the_same_name(client, demo):
    response = client.post(f"/join/{demo.campaign.invitation}", {"name": "Odo"}, follow=True)
    assert "Qui joues-tu" in text_of(response)
    assert Seat.objects.latest("ref").name == "Odo (2)"
    assert client.get(f"/t/{demo.odo.slug}/").status_code == 404


def test_a_personal_link_moves_to_a_clean_url_and_works_again(demo):
    link = f"/enter/{new_link(demo.odo)}"
    for client in (Client(), Client()):
        assert client.post(link).url == f"/t/{demo.odo.slug}/"
        assert client.get(link).url == f"/t/{demo.odo.slug}/"


def test_an_unknown_link_is_not_found(client):
    for path in ("/join/nothing", "/enter/nothing"):
        assert (client.get(path).status_code, client.post(path, {"name": "x"}).status_code) == (404, 404)


def test_the_demo_button_gives_one_device_both_sides_once(client):
    page = text_of(client.post("/demo", follow=True))
    assert len(set(re.findall(r'class="tile" href="/t/(\w+)/"', page))) == 5
    client.post("/demo")
    assert Campaign.objects.get().demo


def test_numbers_read_as_people_type_them(demo):
    typed = {"SOL": "+2", "CEL": "2", "TEM": " -1 ", "ESP": "−1", "DES": "\u00a0１", "RIC": ""}
    Visitor(demo.odo).post("new-pj", {"name": "Isaure", **typed})
    assert list(PJ.objects.get(name="Isaure").attributes.values()) == [2, 2, -1, -1, 1, 0]


def test_a_bad_number_is_explained_and_the_rest_is_kept(demo):
    page = text_of(Visitor(demo.odo).post("new-pj", {"name": "Isaure", "SOL": "deux", "CEL": "12"}))
    assert "SOL · Écris un nombre entier" in page
    assert "CEL · Il faut un nombre de −9 à +9" in page
    assert 'value="Isaure"' in page
    assert 'value="deux"' in page


def test_a_ready_made_pj_goes_to_the_first_who_picks_it(demo):
    Visitor(demo.mc).post("new-pj", {"name": "Isaure"})
    path = f"pj-{PJ.objects.get(name='Isaure').ref}-pick"
    assert "Isaure" in text_of(Visitor(demo.odo).get("new-pj"))
    assert Visitor(demo.odo).post(path).status_code == 302
    assert "vient de choisir" in text_of(Visitor(demo.ysee).post(path))
    assert PJ.objects.get(name="Isaure").seat == demo.odo


@pytest.mark.parametrize(
    ("accepted", "language"), [("en-GB,en", "en"), ("fr-CA", "fr"), ("de", "fr"), ("", "fr")]
)
def test_the_browser_picks_the_language_and_french_is_the_fallback(client, accepted, language):
    page = text_of(client.get("/guide", headers={"Accept-Language": accepted}))
    assert f'<html lang="{language}"' in page
    assert {"fr": "<h2>Mener</h2>", "en": "<h2>Running a game</h2>"}[language] in page


def test_the_switch_outweighs_the_browser(client):
    client.post("/language", {"language": "en", "next": "/"})
    assert "Create the campaign" in text_of(client.get("/", headers={"Accept-Language": "fr"}))


def token_in(response):
    return re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', text_of(response))[1]


@pytest.mark.parametrize("left_out", [(DEVICE_COOKIE,), (DEVICE_COOKIE, "csrftoken", "tablee_newcomer")])
def test_a_request_without_cookies_costs_neither_a_seat_nor_an_open_page(demo, left_out):
    browser, invitation = Client(enforce_csrf_checks=True), f"/join/{demo.campaign.invitation}"
    home = browser.post(
        invitation, {"name": "Léa", "csrfmiddlewaretoken": token_in(browser.get(invitation))}
    ).url
    rename = f"{home}seat-{Seat.objects.get(name='Léa').ref}-rename"
    open_page = token_in(browser.get(f"{home}seats"))

    for number, path in enumerate(["/", "/rules", "/new", invitation, f"/enter/{new_link(demo.odo)}", home]):
        forgetful = Client()
        forgetful.cookies.update(
            {name: kept for name, kept in browser.cookies.items() if name not in left_out}
        )
        answer = forgetful.get(path)
        assert DEVICE_COOKIE not in answer.cookies
        browser.cookies.update(answer.cookies)
        # The page that came without cookies works too, even after another has been drawn with them.
        assert browser.get(f"{home}seats").status_code == 200
        for token in [open_page, *([token_in(answer)] if answer.content else [])]:
            assert browser.post(rename, {"name": f"Léa {number}", "csrfmiddlewaretoken": token}).url

    anothers = token_in(Visitor(demo.odo).get("seats"))
    for token in (anothers, "", "x" * 64):
        assert browser.post(rename, {"name": "Zut", "csrfmiddlewaretoken": token}).status_code == 403


def test_a_program_keeps_using_the_csrf_cookie_of_its_first_page(demo):
    program = Client(enforce_csrf_checks=True)
    signed = {"X-CSRFToken": program.get("/").cookies["csrftoken"].value}
    home = program.post("/new", {"name": "Brumes"}, headers=signed).url
    assert program.get(home).status_code == 200
    assert program.post(f"{home}invitation-close", headers=signed).status_code == 302


def test_a_newcomer_whose_answer_is_lost_gets_one_seat_and_keeps_it(client, demo):
    invitation, form = f"/join/{demo.campaign.invitation}", {"name": "Léa", "key": "k", "ask": 1}
    client.get(invitation)
    homes = set()
    for _ in range(2):
        unanswered = Client()
        unanswered.cookies.update(client.cookies)
        homes.add(unanswered.post(invitation, form).url)
    assert homes == {client.get(invitation).url}
    assert client.get(homes.pop()).cookies[DEVICE_COOKIE].value
    assert Seat.objects.filter(name__startswith="Léa").count() == 1


@pytest.mark.parametrize("change", [seating.close_invitation, seating.replace_invitation])
def test_a_dead_link_offers_a_device_its_own_seats_and_tells_nothing_else(demo, change):
    paths = [f"/join/{demo.campaign.invitation}", f"/enter/{new_link(demo.odo)}"]
    change(demo.mc, None)
    seating.revoke_links(demo.mc, None, seat=demo.odo.ref)
    player, outsider = Visitor(demo.odo), Visitor(MCFactory(campaign__name="Ailleurs"))
    for path in paths:
        for answer in (player.client.get(path), player.client.post(path, {"name": "x"})):
            assert set(re.findall(r'href="(/t/\w+/)"', text_of(answer))) == {player.url()}
        assert Client().get(path).status_code == 404
        for client in (Client(), outsider.client):
            assert demo.campaign.name not in text_of(client.get(path))
            assert client.get(path).status_code == client.get("/join/nothing").status_code


def test_a_namesake_is_asked_before_a_seat_is_made(client, demo):
    invitation, before = f"/join/{demo.campaign.invitation}", Seat.objects.count()
    page = text_of(client.post(invitation, {"name": "MAELLE", "ask": 1}))
    assert "« Maëlle » a déjà une place ici. C’est toi ?" in page
    assert "« MAELLE (2) »" in page
    assert Seat.objects.count() == before


def test_a_change_of_language_leaves_the_address_of_a_form(client, demo, settings):
    settings.PASSPHRASE = "sésame"
    player = Visitor(demo.odo)
    for browser, path, lands in [
        (client, "/demo", "/"),
        (client, "/new", "/"),
        (player.client, player.url(f"pj-{demo.ysee.pj.ref}-pick"), player.url()),
        (player.client, player.url(f"seat-{demo.ysee.ref}-link"), player.url("seats")),
        (player.client, player.url("card-99999-undo"), player.url()),
    ]:
        back = re.search(r'name="next" value="([^"]+)"', text_of(browser.post(path)))[1]
        switched = browser.post("/language", {"language": "en", "next": back})
        page = browser.get(switched.url, headers={"Accept": "text/html"}, follow=True)
        assert (page.status_code, page.request["PATH_INFO"]) == (200, lands)
