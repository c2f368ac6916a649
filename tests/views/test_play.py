"""Rolls and sheets through HTTP, as a player."""

import re
from itertools import product

import pytest

from rules import basic_moves
from sheets.models import PJ, Boon, Card, Entry, Item, Seat
from sheets.models.tokens import version_of
from sheets.screens.journal import PAGE_SIZE
from sheets.screens.screen import MOST_MISSED_CARDS
from tests.visitor import Visitor, text_of

SCRIPT = "<script>alert(\"x\")</script>' onfocus='"


@pytest.fixture
def ysee(demo):
    visitor = Visitor(demo.ysee)
    visitor.ref = demo.ysee.pj.ref
    visitor.roll = lambda move, **data: visitor.tap(f"pj-{visitor.ref}-roll", move=move, **data)
    return visitor


def error_of(response, field=""):
    assert response.status_code == 422
    return re.search(rf'data-error="{field}"[^>]*>\s*<p>(.*?)</p>', text_of(response))[1]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["fr", "en"])
def test_every_band_of_every_move_shows_its_text_to_each_seat(demo, ysee, dice, language):
    readers = [Visitor(seat, language) for seat in (demo.mc, demo.ysee, demo.odo)]
    moves = [move for move in basic_moves() if move.attributes and not move.dying]
    for move, (key, total) in product(moves, {"6-": 6, "7-9": 7, "10+": 12}.items()):
        code = move.attributes[0]
        dice(3, 3)
        setup = {"attribute": code, "target": demo.odo.pj.ref, "question": "where"}
        card = ysee.roll(move.id, modifier=total - 6 - demo.ysee.pj.attributes[code], **setup)["Tablee-Done"]
        outcome = move.outcomes.get(key)
        for reader in readers:
            shown = text_of(reader.get(f"card-{card}"))
            assert f'<strong class="total">{total}</strong>' in shown
            assert not outcome or outcome.text.get(language) in shown
            assert ("hx-post" in shown) == (reader.seat != demo.odo)


def test_destin_buttons_price_each_band_within_reach(ysee, dice):
    dice(2, 1, 3, 3)
    prices = [re.findall(r">(\d Destin → \d+)</button>", text_of(ysee.roll("gamberger"))) for _ in range(2)]
    assert prices == [["2 Destin → 7"], ["2 Destin → 10"]]


def test_a_repeated_key_rolls_once(ysee):
    before = Card.objects.count()
    assert len({ysee.roll("gamberger", key="once")["Tablee-Done"] for _ in range(2)}) == 1
    assert Card.objects.count() == before + 1


def test_a_refused_undo_leads_to_the_card_in_its_way(ysee, dice):
    dice(5, 5)
    granted = ysee.roll("reveler")["Tablee-Done"]
    used = ysee.roll("gamberger", boons=Boon.objects.get(granted_by__ref=granted).ref)["Tablee-Done"]
    refusal = ysee.tap(f"card-{granted}-undo")
    assert "Ysée · Gamberger" in error_of(refusal)
    assert re.search(rf'data-card="{used}">\s*Voir cette carte', text_of(refusal))


def test_a_stale_tap_spends_nothing_and_gets_the_current_card(demo, ysee, dice):
    dice(2, 1)
    path = f"card-{ysee.roll('gamberger')['Tablee-Done']}-destin"
    since = Entry.objects.last().number
    ysee.tap(path, step=0, destin=1)
    stale = ysee.tap(path, step=0, destin=3, headers={"Tablee-Since": str(since)})
    assert "vient de changer" in error_of(stale)
    assert "+ 1 Destin" in text_of(stale)
    assert "Il ne te reste que 2" in error_of(ysee.tap(path, step=1, destin=4), "destin")
    assert PJ.objects.get(pk=demo.ysee.pj.pk).destin == 2


@pytest.mark.parametrize(
    ("path", "data", "field", "message"),
    [
        ("pj-{pj}-roll", {"move": "gamberger", "modifier": "beaucoup"}, "modifier", "nombre entier"),
        ("pj-{pj}-roll", {"move": "gamberger", "modifier": "40"}, "modifier", "de −9 à +9"),
        ("pj-{pj}-roll", {"move": "gamberger", "face-2": "3"}, "__all__", "face de chaque dé"),
        ("pj-{pj}-roll", {"move": "gamberger", "face-1": "7", "face-2": "3"}, "", "de 1 à 6"),
        ("pj-{pj}-roll", {"move": "en-imposer"}, "", "un des attributs"),
        ("pj-{pj}-roll", {"move": "voler\0"}, "", "n’a pas ce Move"),
        ("harm", {"pjs": "{pj}", "formula": "1d6+patate"}, "formula", "« patate »"),
        ("harm", {"pjs": "{pj}", "formula": "101d6"}, "formula", "100 dés"),
        ("change", {"counter": "pj:{pj}:pv", "value": "99", "shown": "12"}, "value", "le maximum est 12"),
        ("change", {"counter": "pj:{pj}:pv", "value": "", "shown": "12"}, "value", "Il faut un nombre"),
        ("change", {"counter": "pj:{pj}:seat_id", "delta": "1"}, "counter", "n’existe pas"),
        ("pj-{pj}-xp", {"amount": "50", "label": "Un sort"}, "amount", "Tu n’as que 2 XP"),
        ("pj-{pj}-item", {"name": "Orbe", "kind": "nae"}, "fiabilite", "a une Fiabilité"),
        ("text", {"text": "pj-{pj}-notes", "value": "x" * 20_001}, "value", "20000 caractères au plus"),
        ("text", {"text": "pj-{pj}-name", "value": " "}, "value", "Il faut un nom"),
    ],
)
def test_bad_input_is_explained_beside_its_field_and_changes_nothing(ysee, path, data, field, message):
    before = Entry.objects.count()
    filled = {name: value.format(pj=ysee.ref) for name, value in data.items()}
    assert message in error_of(ysee.tap(path.format(pj=ysee.ref), **filled), field)
    assert Entry.objects.count() == before


def test_an_english_reader_is_refused_in_english(demo):
    response = Visitor(demo.ysee, "en").tap("harm", pjs=demo.ysee.pj.ref, formula="1d6+patate")
    assert "I cannot read “patate”" in error_of(response, "formula")


def test_a_weapon_is_added_as_typed_and_remembered(demo, ysee, dice):
    for name, formula in (("Dague", ""), ("Hache", "B[2d8] + 1")):
        ysee.tap(f"pj-{ysee.ref}-item", name=name, kind="melee", formula=formula)
    axe = Item.objects.get(name="Hache")
    dice(3, 7)
    update = text_of(ysee.roll("damage", weapon=axe.ref))
    assert "max(2d8)+1 = 8" in update
    assert re.search(rf'data-item="{axe.ref}"[^>]* data-used="[1-9]', update)


def test_users_text_stays_text_on_every_screen(demo, ysee):
    mc, pj = Visitor(demo.mc), demo.ysee.pj
    for field in ("name", "role", "peuple", "description", "drawbacks", "liens", "notes"):
        ysee.tap("text", text=f"pj-{pj.ref}-{field}", value=SCRIPT, seen=version_of(getattr(pj, field)))
    ysee.tap(f"pj-{pj.ref}-item", name=SCRIPT, kind="firearm", munitions=1, marqueurs=SCRIPT)
    ysee.tap(f"pj-{pj.ref}-xp", amount=1, label=SCRIPT)
    card = ysee.roll("lire-l-attitude", subject=SCRIPT)["Tablee-Done"]
    mc.tap("answer", card=card, line=SCRIPT)
    mc.tap(f"card-{card}-pin", on=1)
    mc.tap("note", text=f"{SCRIPT} [a](javascript:alert(1)) ![b](http://example.test/b.png)", to="table")
    mc.tap("adversaries", lines="<script>x' onfocus=', 3 PV")
    mc.tap("clocks", name=SCRIPT, size=4)
    mc.tap("request", pjs=pj.ref, move="tirer", danger=SCRIPT)
    for page in (mc.get(), ysee.get(), Visitor(demo.odo).get(), mc.get("history"), mc.get("seats")):
        html = page.content.decode()
        assert "&lt;script&gt;" in html
        assert not re.search(r"<script>|<[^>]*' onfocus='|href=\"javascript|<img[^>]+example", html)


def test_older_cards_come_a_page_at_a_time_with_none_missed(demo, ysee):
    for _ in range(2 * PAGE_SIZE):
        ysee.tap("change", counter=f"pj:{ysee.ref}:money", delta=1)
    refs, path = [], ""
    while path is not None:
        page = text_of(ysee.get(path))
        refs += map(int, re.findall(r'<article id="c(\d+)"', page))
        path = next(iter(re.findall(r'hx-get="(before-\d+)"', page)), None)
    assert refs == list(Card.objects.visible_to(demo.ysee).order_by("-ref").values_list("ref", flat=True))


def test_a_screen_that_missed_a_great_deal_starts_afresh(demo, ysee):
    since = demo.campaign.last_entry
    for _ in range(MOST_MISSED_CARDS + 1):
        ysee.tap("change", counter=f"pj:{ysee.ref}:money", delta=1)
    assert text_of(ysee.updates(since + 1)).count("<article") == MOST_MISSED_CARDS
    for entry in (since, 10**8):
        assert "data-refresh" in text_of(ysee.updates(entry))


def test_the_x_card_pauses_every_page_and_leaves_no_trace(demo, ysee):
    ysee.tap("pause", on=1)
    entry = Entry.objects.last()
    assert (entry.seat, entry.key, entry.pj, entry.card.seat) == (None, None, None, None)
    assert PJ.objects.get(pk=demo.ysee.pj.pk).acted_at == demo.ysee.pj.acted_at
    for path in ("", "history", "new-pj"):
        assert "La table est en pause" in text_of(Visitor(demo.mc).get(path))


def test_a_poll_notes_that_its_seat_is_there_but_the_next_one_writes_nothing(ysee, demo):
    def seen_after_a_poll():
        ysee.get("updates")
        return Seat.objects.get(pk=demo.ysee.pj.seat_id).seen_at

    first = seen_after_a_poll()
    assert first is not None
    assert seen_after_a_poll() == first


def test_a_request_names_the_attribute_that_the_mc_chose(demo):
    Visitor(demo.mc).tap("request", pjs=demo.odo.pj.ref, move="advienne-que-pourra", attribute="CEL")
    call = text_of(Visitor(demo.odo).get()).partition("Le MC te demande")[2].partition("<form")[0]
    assert "CEL −1" in call
