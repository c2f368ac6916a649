"""Faults that are common in products of this kind, tried as a player."""

import re
from itertools import product
from pathlib import Path

import pytest
from django.conf import settings

from sheets.actions import mc
from sheets.models import Card
from sheets.models.counters import Counter
from sheets.models.facts import Request
from sheets.models.tokens import version_of
from tests.actions.game import Game, boons, now
from tests.visitor import Visitor, text_of


@pytest.fixture
def game(db):
    return Game()


@pytest.fixture
def player(game):
    return Visitor(game.maelle.seat)


def done(response):
    assert response.status_code == 200, text_of(response)
    return Card.objects.get(ref=response["Tablee-Done"])


@pytest.fixture
def roll(game, player):
    return lambda move, **data: done(player.tap(f"pj-{game.maelle.ref}-roll", move=move, **data))


def total(card):
    return now(card).result.roll.total


def test_any_mix_of_modifiers_rolls_and_adds_up(game, roll, dice):
    for aided, bonus, penalty, free in product((0, 1), (0, 1), (0, 1), (0, -2)):
        data = {"modifier": free, **({"penalty": "on"} if penalty else {})}
        if bonus:
            game.roll(game.maelle, "reveler", 5, 5)
            data["boons"] = game.maelle.boons.get(left__gt=0).ref
        if aided:
            game.aid(game.corvin, game.maelle)
        dice(4, 4)
        assert total(roll("negocier", **data)) == 8 + aided + bonus - penalty + free
        assert boons(game.maelle) == []


def test_a_penalty_counts_the_same_on_a_fixed_a_chosen_a_requested_and_a_real_roll(game, roll, dice):
    asked = mc.request(game.mc, None, pjs=[game.maelle.ref], move="en-imposer", asks=Request(penalty=True))
    dice(*[4] * 6)
    cards = [
        roll("en-imposer", attribute="TEM", request=asked.card.ref),
        roll("negocier", penalty="on"),
        roll("en-imposer", attribute="TEM", penalty="on"),
        roll("en-imposer", attribute="TEM", penalty="on", **{"face-1": 4, "face-2": 4}),
    ]
    assert [total(card) for card in cards] == [7] * 4


def test_destin_works_on_a_plain_attribute_roll_and_is_still_spent_on_a_new_device(game, player, roll, dice):
    dice(3, 3)
    card = roll("attribute", attribute="SOL")
    done(player.tap(f"card-{card.ref}-destin", step=card.step, destin=1))
    page = text_of(Visitor(game.maelle.seat).get())
    assert f'aria-label="{game.maelle.destin - 1} sur' in page
    assert '<strong class="total">7</strong>' in page


def test_a_player_earns_and_spends_xp_with_no_help_from_the_mc(game, player, roll, dice):
    dice(1, 1)
    roll("negocier")
    done(player.tap("change", counter=Counter.of(game.maelle, "xp"), delta=1))
    done(player.tap(f"pj-{game.maelle.ref}-xp", amount=2, label="Escrime", field="sol", delta=1))
    assert (now(game.maelle).xp, now(game.maelle).sol) == (0, 1)


@pytest.mark.parametrize("who", ["player", "mc"])
def test_the_table_sees_who_changed_each_number(game, who):
    seat, witness = game.mc if who == "mc" else game.maelle.seat, Visitor(game.corvin.seat)
    fields = ("pv", "destin", "xp", "sol", "armour", "pv_max", "money")
    for row, field in [*((game.maelle, field) for field in fields), (game.rapier, "quantity")]:
        since, delta = now(game.campaign).last_entry, -1 if field in ("pv", "destin") else 1
        card = done(Visitor(seat).tap("change", counter=Counter.of(row, field), delta=delta))
        shown = re.search(rf'<article id="c{card.ref}".*?</article>', text_of(witness.updates(since)), re.S)[
            0
        ]
        assert re.search(r"\d → \+?\d", shown)
        assert f"par {seat.name}" in shown


def test_a_text_just_typed_is_in_the_campaign_s_file(game, player):
    player.tap("text", text=f"pj-{game.maelle.ref}-notes", value="Le second ment.", seen=version_of(""))
    assert b"Le second ment." in b"".join(Visitor(game.mc).get("export-campaign"))


def test_a_mouse_passing_over_changes_only_colours():
    static = Path(settings.STATICFILES_DIRS[0])
    styles = "".join(file.read_text() for file in static.glob("css/**/*.css"))
    changed = {
        name
        for rule in re.findall(r":hover[^{]*\{([^}]*)", styles)
        for name in re.findall(r"([\w-]+):", rule)
    }
    assert changed
    assert changed <= {"color", "border-color", "background", "background-color", "text-decoration"}
    assert not [
        file for file in static.glob("js/*.js") if re.search("(mouse|pointer)(over|enter)", file.read_text())
    ]
