"""Scenes, groups and the bestiary, through their routes."""

import re

import pytest
from lxml import html

from sheets.actions import steps
from sheets.archive.export import export_campaign
from sheets.models import Adversary, Card, Clock, Page, Scene, SceneLoot
from sheets.models.tokens import version_of
from tests.actions.game import Game, now
from tests.archive.files import bring, exported, written
from tests.visitor import Visitor, text_of

pytestmark = pytest.mark.django_db

AMBUSH = """Spadassin ×3, 4 PV, armure 1, 1d6
Tireur, 5 PV
Lieu : Le quai
PNJ : La comtesse, veut le registre
Horloge : Le guet, 4 : des pas ; des lanternes
Butin : Le registre, 60 écus"""


class Table(Game):
    def __init__(self):
        super().__init__()
        self.host, self.player = Visitor(self.mc), Visitor(self.maelle.seat)

    def tap(self, path, **data):
        response = self.host.tap(path, **data)
        assert response.status_code == 200, text_of(response)
        return Card.objects.filter(ref=response["Tablee-Done"]).first()

    def prepare(self, name, lines):
        assert self.host.post("scenes", {"name": name}).status_code == 302
        scene = Scene.objects.get(name=name)
        self.tap("adversaries", lines=lines, scene=scene.ref)
        return scene

    def play(self, scene):
        return self.tap(f"scene-{scene.ref}-play")

    def column(self):
        return " ".join(
            found(self.host, "//section[contains(@class, 'pane-prep')]")[0].text_content().split()
        )

    def facing(self):
        return [each.text_content().strip() for each in found(self.player, "//*[@id='revealed']/*")]

    def targets(self):
        return found(self.host, "//*[@data-adversary]/@data-label")

    def told(self):
        cards = Card.objects.visible_to(self.maelle.seat).order_by("ref")
        return [" ".join(card.title.split()) for card in cards]


def found(visitor, xpath):
    return html.fromstring(text_of(visitor.get())).xpath(xpath)


@pytest.fixture
def table():
    return Table()


def foes(name):
    return list(Adversary.objects.filter(name=name, present=1, bestiary=False))


def test_a_scene_comes_on_in_one_tap_and_alone_fills_the_column(table):
    scene = table.prepare("Embuscade", AMBUSH)
    table.tap(f"adversary-{foes('Tireur')[0].ref}-reveal")
    assert (table.targets(), table.told()) == (["Garde"], [])

    table.play(scene)
    assert table.targets() == ["Spadassin 1", "Spadassin 2", "Spadassin 3", "Tireur"]
    assert table.facing() == ["Spadassin 1", "Spadassin 2", "Spadassin 3"]
    assert table.told() == ["Embuscade", "Le MC montre : Spadassin ×3."]
    for words in ("Le quai", "La comtesse Page cachée · veut le registre", "Ensuite : des pas", "60 écus"):
        assert words in table.column()
    assert [page.name for page in Page.objects.visible_to(table.maelle.seat)] == ["Le quai"]

    table.tap("scenes-none")
    assert (table.targets(), table.facing()) == (["Garde"], [])


def test_a_scene_resumes_as_it_was_left_and_tells_nothing_twice(table):
    first, second = table.prepare("Embuscade", "Rat ×2, 4 PV"), table.prepare("Bal", "Valet")
    table.play(first)
    table.change(foes("Rat")[1], "pv", -3)
    table.play(second)
    table.play(first)
    assert "n° 1 4 PV n° 2 1 PV" in table.column()
    assert table.told() == ["Embuscade", "Le MC montre : Rat ×2.", "Bal", "Embuscade"]


def test_undoing_a_scene_takes_back_what_it_told_and_leaves_it_ready(table):
    first, second = table.prepare("Bal", "Valet"), table.prepare("Embuscade", AMBUSH)
    earlier, later = table.play(first), table.play(second)
    assert table.host.tap(f"card-{earlier.ref}-undo").status_code == 422
    table.tap(f"card-{later.ref}-undo")
    assert [(each.current, each.played) for each in Scene.objects.all()] == [(True, True), (False, False)]
    assert table.told() == ["Bal"]
    assert not Page.objects.visible_to(table.maelle.seat)
    table.play(second)
    assert len(table.facing()) == 4


def test_a_clock_of_no_scene_runs_through_them_all_and_shows_its_next_portent(table):
    table.tap("adversaries", kind="clock", lines="La marée, 4 : un clapotis ; 4. tout est noyé")
    table.play(table.prepare("Bal", "Valet"))
    assert "Ensuite : un clapotis" in table.column()
    table.change(Clock.objects.get(), "filled", 1)
    assert "À 4 : tout est noyé" in table.column()
    assert "clapotis" not in table.column()


def test_a_scenes_loot_is_given_once_and_comes_back_on_undo(table):
    table.play(table.prepare("Embuscade", AMBUSH))
    loot = SceneLoot.objects.get()
    card = table.tap(f"loot-{loot.ref}-give", to=table.maelle.ref)
    assert table.host.tap(f"loot-{loot.ref}-give", to="pool").status_code == 422
    assert now(table.maelle).money == table.maelle.money + 60
    table.tap(f"card-{card.ref}-undo")
    assert (now(table.maelle).money, now(loot).given) == (table.maelle.money, 0)


def test_a_pnj_with_no_numbers_is_no_target_and_does_not_strike(table):
    table.tap("adversaries", lines="La comtesse")
    assert (table.targets(), table.column().count("Frappe")) == (["Garde"], 1)
    table.tap(f"adversary-{foes('La comtesse')[0].ref}-pv", pv=3)
    assert (table.targets(), table.column().count("Frappe")) == (["Garde", "La comtesse"], 2)


def test_a_group_is_revealed_and_hidden_as_one_and_hit_member_by_member(table):
    table.tap("adversaries", lines="3 sbires, 4 PV")
    first, second, third = foes("Sbire")
    table.tap(f"adversary-{second.ref}-reveal", on=1)
    assert table.told() == ["Le MC montre : Sbire ×3."]
    card = table.do(steps.roll_damage, table.roll(table.corvin, "tirer", 5, 5, weapon=table.pistol), 2)
    table.tap(f"card-{card.ref}-hit", adversaries=[first.ref, third.ref])
    assert [each.pv for each in foes("Sbire")] == [1, 4, 1]
    assert Card.objects.get(parent=card).title == "Sbire 1, 3 · PV 4 → 1"

    table.change(first, "present", -1)
    assert table.facing() == ["Sbire 2", "Sbire 3"]
    table.tap(f"adversary-{second.ref}-reveal")
    assert "Sbire" not in text_of(table.player.get())


def test_a_group_shares_its_name_and_armour_and_a_second_wave_counts_on(table):
    table.tap("adversaries", lines="Sbire ×2, 4 PV\nSbire ×2, 9 PV")
    assert table.targets()[1:] == ["Sbire 1", "Sbire 2", "Sbire 3", "Sbire 4"]
    third = foes("Sbire")[2]
    table.tap("text", text=f"adversary-{third.ref}-name", value="Brute", seen=version_of("Sbire"))
    table.change(third, "armour", 2)
    assert [each.armour for each in (*foes("Sbire"), *foes("Brute"))] == [0, 0, 2, 2]
    card = table.tap(f"adversary-{third.ref}-remove")
    assert foes("Brute") == []
    table.tap(f"card-{card.ref}-undo")
    assert len(foes("Brute")) == 2


def test_players_tell_namesakes_apart_without_learning_of_hidden_ones(table):
    table.tap("adversaries", lines="Rat, 2 PV\nRat, 3 PV")
    first, second = foes("Rat")
    table.tap(f"adversary-{second.ref}-reveal", on=1)
    assert table.facing() == ["Rat"]
    table.tap(f"adversary-{first.ref}-reveal", on=1)
    assert table.facing() == table.targets()[1:] == ["Rat (1)", "Rat (2)"]


def test_a_foe_of_the_bestiary_comes_on_fresh_each_time(table):
    table.tap("adversaries", lines="Loup gris, 6 PV, armure 1, 1d6, rapide")
    table.change(foes("Loup gris")[0], "pv", -5)
    for _ in range(2):
        table.host.tap(f"adversary-{foes('Loup gris')[0].ref}-keep")
    kept = Adversary.objects.get(bestiary=True)
    table.tap("adversaries", lines="2 loups gris")
    table.tap(f"adversary-{kept.ref}-copy")
    fresh = [(each.pv, each.armour, each.formula, each.marqueurs) for each in foes("Loup gris")[1:]]
    assert fresh == [(6, 1, "1d6", "rapide")] * 3
    table.tap(f"adversary-{kept.ref}-reveal", on=1)
    assert (table.told(), len(table.targets())) == ([], 5)


def test_adding_or_renaming_an_adversary_sends_no_other_row(table):
    def rows(response):
        return set(map(int, re.findall(r'<div id="adversary-(\d+)"', text_of(response))))

    added = table.host.tap("adversaries", lines="Rat, 2 PV")
    rat = foes("Rat")[0]
    renamed = table.host.tap("text", text=f"adversary-{rat.ref}-name", value="Loup", seen=version_of("Rat"))
    assert rows(added) == rows(renamed) == {rat.ref}


def test_a_bad_line_adds_nothing(table):
    for lines in ("Rat, 2 PV\nRat ×31", "Rat, 2 PV\nHorloge : Le guet, 40", "Rat ×30\n" * 5):
        assert table.host.tap("adversaries", lines=lines).status_code == 422
    assert foes("Rat") == []


def test_scenes_survive_an_export_and_can_still_be_undone(table):
    table.tap("bestiary", lines="Loup, 6 PV")
    card = table.play(table.prepare("Embuscade", AMBUSH))
    twin = bring(written(export_campaign, table.mc))
    assert exported(twin) == exported(table.mc)
    assert Visitor(twin).tap(f"card-{card.ref}-undo").status_code == 200
    assert not twin.campaign.scene_set.get().current
    assert not twin.campaign.adversary_set.filter(revealed=True)


def test_undoing_a_scene_takes_its_place_off_the_cards_that_named_it(table):
    card = table.play(table.prepare("Embuscade", "Lieu : Le quai"))
    roll = table.roll(table.maelle, "reveler", 5, 5, subject="le quai")
    link = f'href="page-{Page.objects.get().ref}"'
    assert link in text_of(table.player.get(f"card-{roll.ref}"))
    table.tap(f"card-{card.ref}-undo")
    assert link not in text_of(table.player.get(f"card-{roll.ref}"))


def test_a_member_that_comes_back_has_its_groups_numbers(table):
    table.tap("adversaries", lines="Sbire ×3, 4 PV")
    first, second, _third = foes("Sbire")
    removal = table.change(second, "present", -1)
    table.change(first, "armour", 2)
    table.undo(removal)
    assert [each.armour for each in foes("Sbire")] == [2, 2, 2]


def test_changing_scene_names_the_adversaries_left_outside_any():
    table = Table()
    table.tap("adversaries", lines="Éclusier, 6 PV")
    table.tap("adversaries", lines="Rat ×3, 1 PV")
    table.play(table.prepare("Le quai", AMBUSH))
    assert "Éclusier" not in table.column()
    panel = html.fromstring(text_of(table.host.get("scenes-choosing")))
    hint = " ".join(panel.xpath("//*[@hx-post='scenes-none']//small")[0].text.split())
    assert hint == "Tu y retrouves : Garde, Éclusier, Rat ×3. La scène que tu quittes reste telle quelle."
