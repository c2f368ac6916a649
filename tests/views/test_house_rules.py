import re

import pytest

from rules.house import HouseRules
from sheets.models import Campaign
from tests.factories import MCFactory, SeatFactory
from tests.views.library_forms import fields_of
from tests.visitor import Visitor, text_of

CHANGED = {
    "destin_follows_des": "True",
    "destin_at_creation": " +5 ",
    "xp_when_rescued": "True",
    "destin_when_dying": "False",
    "pv_at_creation": "20",
    "riposte_damage": "MAX (2D6)",
    "half_rounds_up": "False",
    "least_damage": "1",
    "aids_add_up": "True",
    "real_dice": "False",
    "hint_SOL": " poigne ",
}


@pytest.fixture
def mc(db):
    return Visitor(MCFactory())


def test_the_mc_changes_all_ten_settings_and_players_read_them(mc):
    assert "Règles maison enregistrées" in text_of(mc.post("house-rules", CHANGED, follow=True))
    assert Campaign.objects.get().house == HouseRules(
        destin_at_creation=5,
        destin_follows_des=True,
        xp_when_rescued=True,
        destin_when_dying=False,
        pv_at_creation=20,
        riposte_damage="max(2d6)",
        half_rounds_up=False,
        least_damage=1,
        aids_add_up=True,
        real_dice=False,
        hints={"SOL": "poigne"},
    )
    page = text_of(Visitor(SeatFactory(campaign=mc.seat.campaign)).get("house-rules"))
    assert "<b>max(2d6)</b> <small>· par défaut : 1d6" in " ".join(page.split())
    assert "poigne" in page and "Ce que dit le jeu" in page
    assert "Enregistrer" not in page


def test_an_older_copy_of_the_page_does_not_replace_newer_rules_unasked(mc):
    def seen(response):
        return {"seen": re.search(r'name="seen" value="(\w+)"', text_of(response))[1]}

    older = seen(mc.get("house-rules"))
    assert [mc.post("house-rules", CHANGED | older).status_code for _ in range(2)] == [302, 302]
    warned = mc.post("house-rules", CHANGED | older | {"pv_at_creation": 9})
    assert "viennent de changer" in text_of(warned)
    assert Campaign.objects.get().house.pv_at_creation == 20
    mc.post("house-rules", CHANGED | seen(warned) | {"pv_at_creation": 9})
    assert Campaign.objects.get().house.pv_at_creation == 9


def test_a_player_cannot_change_them(mc):
    assert Visitor(SeatFactory(campaign=mc.seat.campaign)).post("house-rules", CHANGED).status_code == 404
    assert Campaign.objects.get().house == HouseRules()


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("pv_at_creation", "0", "de 1 à 999"),
        ("destin_at_creation", "trois", "un nombre entier"),
        ("riposte_damage", "1d6*2", "Je ne comprends pas « *2 »"),
        ("hint_CEL", "x" * 41, "40 caractères au plus"),
    ],
)
def test_a_bad_value_gets_a_message_and_nothing_typed_is_lost(mc, field, typed, message):
    response = mc.post("house-rules", CHANGED | {field: typed})
    page = text_of(response)
    assert (response.status_code, Campaign.objects.get().house) == (422, HouseRules())
    assert message in page and f'value="{typed}"' in page and "poigne" in page


def test_another_error_does_not_hide_that_the_rules_have_changed(mc):
    older = fields_of(mc.get("house-rules"))["seen"]
    mc.post("house-rules", CHANGED)
    refused = mc.post("house-rules", CHANGED | {"seen": older, "pv_at_creation": 0})
    warned = mc.post("house-rules", CHANGED | {"seen": fields_of(refused)["seen"], "pv_at_creation": 9})
    assert "PV à la création · <b>20</b>" in text_of(warned)
    assert Campaign.objects.get().house.pv_at_creation == 20
