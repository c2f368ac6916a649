"""The table's screen: what it shows, what it never gets, and who may open it."""

import logging
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus

from sheets.actions import scenes
from sheets.actions.seats import Device
from sheets.archive.copying import copy_campaign
from sheets.hosting import rates
from sheets.hosting.logs import WithoutTokens
from sheets.models import Campaign, Entry, Picture, Seat, SignIn, Television
from sheets.models.television import TELEVISION_COOKIE
from tests import carnet
from tests.carnet import done
from tests.factories import MCFactory
from tests.television import Spectator, link_of
from tests.views.routes import routes
from tests.views.test_secrets import markers, plant, readable
from tests.visitor import Visitor, text_of

PATHS = ("", "updates", "picture-1", "portrait-1", "invitation")


@pytest.fixture
def mc(demo):
    return Visitor(demo.mc)


@pytest.fixture
def tv(demo):
    return Spectator(demo.mc)


def new_code(mc):
    mc.post("tv-new-code")
    return Television.objects.get(campaign=mc.seat.campaign_id).spelled_code


def test_the_last_roll_follows_destin_choices_corrections_and_undo(demo, tv, mc, dice):
    corvin, before = Visitor(demo.corvin), tv.reads("roll")
    assert before.startswith("Corvin · Advienne que pourra")
    dice(1, 3)
    card = done(corvin.tap(f"pj-{demo.corvin.pj.ref}-roll", move="tirer", narration="<b>Feu</b> !"))
    assert "Échec" in tv.reads("roll")
    assert "<b>Feu</b>" in tv.reads("roll")
    assert tv.page.find_class("total")[0].text == "6"

    done(corvin.tap(f"card-{card}-destin", step=0, destin=1))
    assert "Réussite partielle" in tv.reads("roll")
    assert tv.page.xpath(f"//*[@id='tv-pj-{demo.corvin.pj.ref}']//*[@class='pips']/@aria-label") == [
        "2 sur 3"
    ]
    done(corvin.tap(f"card-{card}-choose", step=1, option="danger"))
    tv.catch_up()
    assert len(tv.page.find_class("chosen")) == 1
    done(mc.tap(f"card-{card}-penalty"))
    assert "Échec" in tv.reads("roll")
    done(corvin.tap(f"card-{card}-undo"))
    assert tv.reads("roll") == before


def test_a_free_roll_is_shown_and_a_secret_one_sends_nothing(demo, tv, mc, dice):
    dice(7, 6, 6)
    done(Visitor(demo.odo).tap(f"pj-{demo.odo.pj.ref}-free-roll", formula="1d8+2"))
    assert "Odo · Jet libre" in tv.reads("roll")
    assert tv.page.find_class("total")[0].text == "9"
    done(mc.tap(f"pj-{demo.odo.pj.ref}-roll", move="negocier", secret=1))
    assert "tv-roll" not in tv.updates(tv.entry)


def test_the_party_and_the_clocks_follow_the_table(demo, tv, mc):
    assert "10/12 PV" in tv.reads("party")
    assert "Essoufflé −1 SOL" in tv.reads("party")
    assert tv.reads("clocks") == "Le guet arrive 2/6"
    assert tv.reads("foes") == "Docker Molosse"
    watch = demo.campaign.clock_set.first()
    done(mc.tap("change", counter=f"pj:{demo.maelle.pj.ref}:pv", delta=-3))
    done(mc.tap("change", counter=f"clock:{watch.ref}:filled", delta=1))
    assert "7/12 PV" in tv.reads("party")
    assert tv.reads("clocks") == "Le guet arrive 3/6"
    done(mc.tap(f"clock-{watch.ref}-reveal"))
    assert tv.reads("clocks") == ""


def test_a_caption_follows_the_renaming_of_a_page_only_if_the_table_knows_it(tv, mc):
    known, hidden = carnet.new_page(mc, "Tom", shown=True), carnet.new_page(mc, "Léa")
    plan = carnet.new_page(mc, "Le plan", text="Dessiné par [[Tom]] et [[Léa]].", shown=True)
    done(mc.tap(f"import-picture-{plan.ref}", image=carnet.picture_file()))
    assert tv.reads("stage").endswith("Dessiné par Tom et Léa.")
    carnet.write(mc, known, name="Thomas")
    carnet.write(mc, hidden, name="La traîtresse")
    assert tv.reads("stage").endswith("Dessiné par Thomas et Léa.")


def test_what_is_shown_covers_the_scene_until_it_is_taken_back_or_put_away(demo, tv, mc):
    harbour = f"picture-{Picture.objects.get().ref}"
    scenes.bring_on(demo.mc, None, scene=demo.campaign.scene_set.get().ref)
    scene = "L’entrepôt 7, à minuit La Vieille Darse"
    assert (tv.reads("stage"), tv.pictures()) == (scene, [harbour])

    page = carnet.new_page(mc, "Le plan", text="Une **croix** rouge.", shown=True)
    assert tv.reads("stage") == "Montré à la table Le plan Une croix rouge."
    done(mc.tap(f"import-picture-{page.ref}", image=carnet.picture_file()))
    [plan] = tv.pictures()
    assert (plan != harbour, tv.get(plan).status_code) == (True, 200)
    aside = carnet.new_page(mc, "Un billet")
    for step in ("show", "take-back"):
        done(mc.tap(f"page-{aside.ref}-{step}", seats=demo.odo.ref))
        assert tv.pictures() == [plan]

    done(mc.tap(f"page-{page.ref}-take-back"))
    assert (tv.reads("stage"), tv.pictures(), tv.get(plan).status_code) == (scene, [harbour], 404)
    done(mc.tap(f"page-{page.ref}-show"))
    assert tv.pictures() == [plan]
    mc.post("tv-clear")
    assert tv.pictures() == [harbour]

    done(mc.tap(f"page-{Picture.objects.first().page.ref}-take-back"))
    assert (tv.reads("stage"), tv.pictures()) == ("En scène L’entrepôt 7, à minuit", [])


def test_the_x_card_covers_the_screen_while_the_table_is_paused(demo, tv):
    odo = Visitor(demo.odo)
    odo.tap("pause", on=1)
    assert "La table est en pause." in tv.reads("cover")
    odo.tap("pause")
    assert tv.reads("cover") == ""


def test_the_invitation_shows_only_while_the_mc_asks_for_that_one(tv, mc):
    def shows():
        return "Vise ce code" in tv.reads("cover"), tv.get("invitation").status_code

    assert shows() == (False, 404)
    mc.post("tv-invite", {"on": 1})
    assert shows() == (True, 200)
    assert b"<svg" in tv.get("invitation").content
    mc.post("tv-invite")
    assert shows() == (False, 404)
    mc.post("tv-invite", {"on": 1})
    mc.post("invitation-replace")
    assert shows() == (False, 404)
    mc.post("invitation-close")
    assert "L’invitation est fermée" in text_of(mc.post("tv-invite", {"on": 1}))
    assert shows() == (False, 404)


def test_it_speaks_the_language_that_the_mc_chose(tv, mc):
    mc.post("tv-language", {"language": "en"})
    assert "data-refresh" in tv.updates(tv.entry)
    assert "Partial success" in tv.fresh().text_content()
    assert mc.post("tv-language", {"language": "de"}).status_code == 422


def test_no_page_update_picture_or_frame_holds_a_secret(live, demo, dice, tv):
    since, sent = tv.entry, []
    with tv.socket(live) as socket:
        mc = plant(demo, dice)
        sent += [tv.get().content.decode(), tv.updates(since)]
        # A new game session has begun, so these are the latest of their kinds.
        done(mc.tap(f"pj-{demo.odo.pj.ref}-roll", move="negocier", secret=1, narration="xsecrettold"))
        carnet.new_page(
            mc, "lastword", text="Voir [[xsecretpage|ailleurs]]", secret="xsecretback", shown=True
        )
        heard = ""
        while "lastword" not in heard:
            heard += socket.recv(timeout=10)
    sent += [heard, tv.get().content.decode(), tv.updates(since)]
    assert all("Spadassin" in each for each in sent)
    assert markers("".join(sent)) == set()
    assert tv.token not in "".join(sent)
    assert demo.campaign.invitation not in "".join(sent)
    served = {
        each.page.name for each in Picture.objects.all() if tv.get(f"picture-{each.ref}").status_code == 200
    }
    assert served == {"La Vieille Darse"}


def test_it_gets_the_portraits_of_the_party_alone(demo, tv, mc):
    pj = demo.odo.pj
    mc.post(f"portrait-edit-{pj.ref}", {"image": carnet.picture_file()})
    [portrait] = [each for each in tv.pictures() if each.startswith("portrait")]
    assert tv.get(portrait).status_code == 200
    demo.campaign.pj_set.filter(pk=pj.pk).update(seat=None)
    assert tv.get(portrait).status_code == 404


def test_it_writes_nothing_and_takes_no_seat(demo):
    link_of(demo.mc)
    counts = [model.objects.count() for model in (Entry, Seat, SignIn)]
    tv = Spectator(demo.mc)
    assert len(PATHS) == sum(route.policy == "watching" for route in routes())
    assert {tv.client.post(tv.address + path).status_code for path in PATHS} == {405}
    for slug in (demo.campaign.slug, demo.mc.slug, demo.odo.slug):
        assert tv.client.get(f"/t/{slug}/").status_code == 404
        assert tv.client.post(f"/t/{slug}/pause", {"on": 1}).status_code == 404
    assert [model.objects.count() for model in (Entry, Seat, SignIn)] == counts


def test_only_its_own_token_opens_it(demo, tv, mc):
    other, odd = Spectator(MCFactory()), Client()
    odd.cookies[TELEVISION_COOKIE] = "\0é"
    for client in (Client(), mc.client, other.client, odd):
        assert {client.get(tv.address + path).status_code for path in PATHS} == {404}
    assert other.get(f"picture-{Picture.objects.get().ref}").status_code == 404


def test_revoking_cuts_the_socket_and_the_link_for_good(live, demo, tv, mc):
    link = link_of(demo.mc)
    with tv.socket(live) as socket:
        assert "data-entry" in socket.recv(timeout=10)
        mc.post("tv-revoke")
        with pytest.raises(ConnectionClosed):
            assert not any(socket.recv(timeout=10) for _heartbeat in range(10))
    assert "a été coupé" in text_of(mc.post("tv-new-code"))
    assert link_of(demo.mc) != link
    for answer in (tv.get(), tv.get("updates"), Client().get(link)):
        assert (answer.status_code, answer["Tablee-Missing"]) == (404, "1")
    for token in (tv.token, ""):
        with pytest.raises(InvalidStatus), tv.socket(live, token=token):
            pass


@pytest.mark.parametrize("typed", [str, str.lower, lambda code: f"\u00a0{code.replace(' ', '-')}. "])
def test_a_code_lets_one_device_in_however_it_is_typed(tv, mc, typed):
    code, client = new_code(mc), Client()
    assert code in text_of(mc.get("tv"))
    assert client.post("/tv", {"code": typed(code)})["Location"] == tv.address
    assert client.get(tv.address).status_code == 200
    assert "déjà utilisé" in text_of(Client().post("/tv", {"code": code}))


def test_a_code_lapses_after_ten_minutes_or_with_the_next_one(tv, mc):
    first, second = new_code(mc), new_code(mc)
    assert Client().post("/tv", {"code": first}).status_code == 404
    Television.objects.update(code_until=F("code_until") - timedelta(minutes=10))
    for code in (second, "", "--"):
        assert Client().post("/tv", {"code": code}).status_code == 404
    assert second not in text_of(mc.get("tv"))


def test_wrong_codes_use_up_an_allowance(db, settings, monkeypatch):
    settings.RATE_FACTOR = 1
    monkeypatch.setattr(rates, "WRONG_TOKENS", rates.Rate(3, 600))
    client = Client()
    assert [client.post("/tv", {"code": "BBB"}).status_code for _try in range(4)] == [404, 404, 404, 429]


def test_its_token_is_in_no_export_copy_or_log(demo, tv, mc):
    code = new_code(mc).replace(" ", "")
    for name in ("campaign", "pack", "carnet", "journal"):
        answer = mc.get(f"export-{name}")
        assert answer.status_code == 200
        exported = readable(answer)
        assert tv.token not in exported
        assert code not in exported
    copy_campaign(demo.mc, name="Suite", device=Device("copier", ""))
    assert (Campaign.objects.count(), Television.objects.count()) == (2, 1)
    line = logging.makeLogRecord({"msg": f"GET {link_of(demo.mc)}"})
    assert WithoutTokens().format(line) == "GET /watch/[token]"
