"""The preparation in a pack, and in a new campaign."""

import json

import pytest

from rules.house import HouseRules
from sheets import limits
from sheets.actions import house, scenes
from sheets.actions.seats import create_campaign
from sheets.archive.export import PACK_PARTS
from sheets.archive.faults import BadFile
from sheets.hosting import rates
from sheets.hosting.addresses import shared
from sheets.models import Adversary, Campaign, Clock, Page, Picture, Scene, SceneLoot, Seat, stage
from sheets.models.table import Table
from tests.archive.files import add, bring, spaced
from tests.archive.vaults import pages_of
from tests.carnet import done, links, new_page
from tests.visitor import Visitor


@pytest.fixture
def mc(demo):
    return Visitor(demo.mc)


@pytest.fixture
def played(demo, mc):
    """The demo, once its scene has been played."""
    scene = Scene.objects.get()
    house.set_house_rules(demo.mc, None, house=HouseRules(pv_at_creation=20))
    scenes.bring_on(demo.mc, None, scene=scene.ref)
    first, second, *_others = Adversary.objects.filter(scene=scene)
    done(mc.tap("change", counter=f"adversary:{first.ref}:present", delta=-1))
    done(mc.tap("change", counter=f"adversary:{second.ref}:pv", delta=-3))
    done(mc.tap("change", counter=f"clock:{Clock.objects.get(scene=scene).ref}:filled", delta=2))
    scenes.give_scene_loot(demo.mc, None, loot=SceneLoot.objects.get().ref)
    new_page(Visitor(demo.odo), "Journal d’Odo", text="xplayed", shown=True)
    new_page(mc, "Renvoi", text="[[Journal d’Odo]] et [[La Vieille Darse]]")
    done(mc.tap(f"page-{new_page(mc, 'xplayed').ref}-remove"))


def pack(visitor, *parts):
    return json.loads(visitor.get("export-pack", data={"with": parts}).getvalue())


def copy(visitor, **fields):
    return visitor.post("import-as-new", {"name": "Seconde table", **fields})


def rows(model, seat, **filters):
    return model.objects.filter(campaign=seat.campaign_id, **filters)


def test_a_new_campaign_has_the_preparation_and_none_of_the_play(demo, mc, played):
    response = copy(mc)
    new = Seat.objects.get(campaign__name="Seconde table")
    assert mc.client.get(response.url).status_code == 200
    assert (new.is_mc, new.campaign.session, new.campaign.money, new.campaign.demo) == (True, 1, 0, False)
    assert new.campaign.house.pv_at_creation == 20

    visitor = Visitor(new)
    whole = visitor.get("export-campaign").getvalue()
    data = json.loads(whole)
    assert b"xplayed" not in whole
    assert [data[name] for name in ("pjs", "items", "theories")] == [[], [], []]
    assert [card["facts"]["what"] for card in data["cards"]] == ["created"]
    assert len(data["archetypes"]) == demo.campaign.archetype_set.count() > 0
    assert bring(whole).campaign.name == "Seconde table"

    pages = pages_of(new)
    assert set(pages_of(demo.mc)) - set(pages) == {"Journal d’Odo", "xplayed"}
    assert not any(page.revealed or page.readers for page in pages.values())
    assert links(visitor, pages["Renvoi"]) == [("La Vieille Darse", f"page-{pages['La Vieille Darse'].ref}")]
    assert "- [ ] Il refuse" in pages["Le capitaine du port"].secret
    assert rows(Picture, new).get().image == rows(Picture, demo.mc).get().image

    scene = rows(Scene, new).get()
    assert (scene.current, scene.played, rows(SceneLoot, new).get().given) == (False, False, 0)
    cast = stage.pages_of(Table(new.campaign), scene)
    assert cast == [pages["La Vieille Darse"], pages["La comtesse Orsane"]]
    sailors = rows(Adversary, new, scene=scene)
    assert [(each.pv, each.group) for each in sailors] == [(4, sailors[0].ref)] * 3
    assert rows(Adversary, new, bestiary=True).get().name == "Matelot"
    assert not any(each.revealed or each.down for each in rows(Adversary, new))
    assert {(each.filled, each.revealed) for each in rows(Clock, new)} == {(0, False)}
    scenes.bring_on(new, None, scene=scene.ref)
    assert rows(Adversary, new, revealed=True).count() == 3


def test_a_form_that_is_sent_twice_makes_one_campaign(mc):
    assert len({copy(mc, key="k" * 20).url for _ in range(2)}) == 1
    first, second = Campaign.objects.order_by("pk")
    assert second.page_set.count() == first.page_set.filter(author=None).count()


@pytest.mark.parametrize("acting", [True, False])
def test_the_usual_marqueurs_act_in_a_copy_as_they_did(mc, acting):
    Campaign.objects.update(usual_marqueurs=acting)
    copy(mc)
    assert list(Campaign.objects.values_list("usual_marqueurs", flat=True)) == [acting, acting]


def test_a_copy_that_is_refused_leaves_no_campaign(mc, monkeypatch):
    monkeypatch.setattr(Adversary, "limit", 1)
    assert copy(mc).status_code == 422
    assert Campaign.objects.count() == 1


def test_a_copy_needs_the_passphrase(mc, settings):
    settings.PASSPHRASE = "sésame"
    assert [copy(mc, passphrase=typed).status_code for typed in ("", "Sésame")] == [422, 302]


def test_only_the_host_copies_while_the_server_is_shared(mc, monkeypatch):
    monkeypatch.setattr(shared, "wifi", True)
    assert copy(mc).status_code == 403
    assert "import-as-new" not in mc.get("data").text


def test_copies_and_new_campaigns_share_one_allowance(demo, settings, monkeypatch):
    settings.RATE_FACTOR = 1
    monkeypatch.setattr(rates, "CREATING", rates.Rate(2, 3600))
    mc = Visitor(demo.mc)
    assert mc.client.post("/new", {"name": "Brumes"}).status_code == 302
    assert [copy(mc).status_code for _ in range(2)] == [302, 429]


@pytest.mark.parametrize(
    ("parts", "sections"),
    [
        ((), "archetypes marqueurs moves basic_moves"),
        (["pages"], "pages pictures"),
        (["bestiary", "house"], "adversaries house"),
        (["scenes"], "scenes scene_pages scene_loot clocks adversaries"),
    ],
)
def test_a_pack_holds_just_what_was_asked_for_and_imports(mc, parts, sections):
    data = pack(mc, *parts)
    assert set(data) == {"format", "version", "kind", *sections.split()}
    assert {foe["bestiary"] for foe in data.get("adversaries", [])} <= {"bestiary" in parts}
    assert add(create_campaign(name="Ailleurs", device=None), data).added


def test_a_pack_that_comes_twice_adds_nothing_more(mc, played):
    data, host = pack(mc, *PACK_PARTS), create_campaign(name="Ailleurs", device=None)
    first = add(host, data)
    counts = [rows(model, host).count() for model in (Page, Picture, Scene, Adversary, Clock, SceneLoot)]
    second = add(host, data)
    assert {"Règles maison", "Renvoi", "Matelot", "L’entrepôt 7, à minuit"} <= set(first.added)
    assert (second.added, second.already_there) == ([], first.added)
    assert counts == [
        rows(model, host).count() for model in (Page, Picture, Scene, Adversary, Clock, SceneLoot)
    ]


def test_a_pack_leans_on_the_pages_and_house_rules_that_are_there(mc, played):
    host = create_campaign(name="Ailleurs", device=None)
    own = new_page(Visitor(host), "la vieille darse", text="La mienne")
    house.set_house_rules(host, None, house=HouseRules(pv_at_creation=8))
    assert add(host, pack(mc, *PACK_PARTS)).already_there == ["Règles maison", "La Vieille Darse"]
    assert rows(Scene, host).get().place == own
    assert list(pages_of(host)["Renvoi"].mentions) == [str(own.ref)]
    assert not rows(Picture, host).exists()
    assert Campaign.objects.get(pk=host.campaign_id).house.pv_at_creation == 8


@pytest.mark.parametrize(
    ("sections", "words"),
    [
        ({"pages": [{"ref": 1, "name": "A", "revealed": True}]}, "pages.1.revealed : ce champ est inconnu"),
        ({"pages": [{"ref": 1, "name": "A"}] * 2}, "pages.2.ref"),
        ({"scenes": [{"ref": 1, "name": "A", "place": 2}]}, "scenes.1.place"),
        ({"house": {"rules": {"pv_at_creation": 0}}}, "house.rules.pv_at_creation"),
        ({"pages": [{}] * (limits.PAGES + 1)}, "5001 pages"),
    ],
)
def test_a_faulty_pack_is_refused_with_the_place(db, sections, words):
    with pytest.raises(BadFile) as caught:
        add(
            create_campaign(name="Ici", device=None),
            {"format": "tablee", "version": 1, "kind": "pack", **sections},
        )
    assert words in spaced(caught.value)
