"""Damage that one gesture puts on several foes."""

import pytest
from lxml import html

from sheets.actions import steps
from sheets.archive.export import export_campaign
from sheets.models import Adversary, Card
from tests.actions.game import Game
from tests.archive.files import bring, written
from tests.visitor import Visitor, text_of


@pytest.fixture
def game(db):
    return Game()


@pytest.fixture
def mc(game):
    return Visitor(game.mc)


@pytest.fixture
def damage(game):
    """3 of it."""
    return game.do(steps.roll_damage, game.roll(game.corvin, "tirer", 5, 5, weapon=game.pistol), 2)


def foes(mc, lines):
    before = Adversary.objects.latest("ref").ref
    mc.tap("adversaries", lines=lines)
    return list(Adversary.objects.filter(ref__gt=before).values_list("ref", flat=True))


def pv_of(refs):
    return [each.pv for each in Adversary.objects.filter(ref__in=refs)]


def test_a_whole_group_is_hit_in_one_line_and_spared_by_one_undo(mc, damage):
    refs = foes(mc, "Sbire ×6, 4 PV")
    for _ in range(2):
        mc.tap(f"card-{damage.ref}-hit", adversaries=refs)
    blow = Card.objects.get(parent=damage)
    assert (blow.title, pv_of(refs)) == ("Sbire 1, 2, 3, 4, 5, 6 · PV 4 → 1", [1] * 6)
    assert html.fromstring(mc.get().text).xpath("//@data-struck")[0].split() == list(map(str, refs))

    update = html.fromstring(mc.tap(f"card-{blow.ref}-undo").text)
    assert pv_of(refs) == [4] * 6
    assert update.get_element_by_id(f"c{blow.ref}").get("data-say") == f"Annulé · {blow.title}"


def test_each_foe_keeps_its_own_armour_even_in_an_archive(game, mc, damage):
    refs = foes(mc, "Sbire ×2, 2 PV\nBrute, 9 PV, armure 1\nOmbre, 1d6")
    mc.tap(f"card-{damage.ref}-hit", adversaries=refs)
    assert pv_of(refs) == [0, 0, 7, None]
    bring(written(export_campaign, game.mc))
    titles = [card.title for card in Card.objects.filter(parent__ref=damage.ref)]
    assert titles == ["Sbire 1, 2 · PV 2 → 0, Brute · PV 9 → 7, Ombre\xa0: 3 de dommages"] * 2


def test_a_refused_undo_accounts_for_every_hit_in_its_way(mc, damage):
    for ref in foes(mc, "Sbire ×12, 4 PV"):
        mc.tap(f"card-{damage.ref}-hit", adversaries=ref)
    refusal = text_of(mc.tap(f"card-{damage.ref}-undo"))
    assert "Sbire 10 · PV 4 → 1 / 2 autres cartes." in refusal
