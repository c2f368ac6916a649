from urllib.parse import quote

import pytest

from sheets.actions.seats import new_link
from sheets.models import Campaign, SignIn
from tests.visitor import text_of

pytestmark = pytest.mark.django_db

TOKEN = "-Ab3_dE--fGh1jKlMn0pQrStUvWxYz9_"
PATH = f"/join/{TOKEN}"
LINK = f"https://former-name.trycloudflare.com{PATH}"
PASTED = [
    LINK,
    f"192.168.1.20:8000{PATH}/",
    f"Salut ! Ce soir 21 h : {LINK}. À tout’ 🎲",
    f"«\u00a0{LINK}\u00a0»",
    f"\ufeff<{LINK}?fbclid=x#top>\r\n",
    f"[{LINK}]({LINK})",
    f"__{LINK}__",
    LINK.replace("_", "\\_"),
    LINK.replace("--", "—"),
    f"{LINK[:-9]}\r\n{LINK[-9:]}",
    f"{LINK[:-9]}\u200b{LINK[-9:]}",
    f"https://mail.example/redirect?url={quote(LINK, safe='')}&data=1",
    f"{LINK[:-9]} pardon le voici en entier {LINK}",
    f" {TOKEN} ",
]


@pytest.mark.parametrize("text", PASTED)
def test_an_invitation_is_found_however_it_was_pasted(client, demo, text):
    Campaign.objects.update(invitation=TOKEN)
    assert client.post("/open", {"link": text}).url == PATH


def test_a_personal_link_from_a_former_address_leads_to_its_page_here(client, demo):
    token = new_link(demo.mc)
    for text in (f"mon lien https://old.example/enter/{token}", f"/enter/{token[:9]} {token[9:]}", token):
        assert client.post("/open", {"link": text}).url == f"/enter/{token}"
    assert not SignIn.objects.exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Il faut remplir"),
        ("https://example.org/", "ni invitation ni lien"),
        (LINK[:-3], "est incomplet"),
        (f"{LINK[:-3]} rejoins-nous ce soir", "est incomplet"),
        (f"{LINK[:-3]} ici", "est incomplet"),
        (f"{LINK} ou /enter/{'x' * 32}", "plusieurs liens"),
        ("https://old.example/t/0123456789ab/pj-3", "l’adresse d’une page"),
    ],
)
def test_what_opens_nothing_is_explained_and_kept(client, text, message):
    response = client.post("/open", {"link": text})
    assert response.status_code == 422
    assert message in text_of(response) and text in text_of(response)


def test_the_home_page_leads_to_the_field_that_a_404_has(client):
    assert 'href="/open"' in text_of(client.get("/"))
    for path in ("/open", "/nowhere", "/t/0123456789ab/", PATH):
        assert 'action="/open"' in text_of(client.get(path))


def test_an_address_with_punctuation_stuck_to_it_is_ready_to_be_opened(client):
    assert f'value="{PATH})."' in text_of(client.get(f"{PATH})."))
