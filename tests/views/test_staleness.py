"""What a screen shows follows the table, whichever seat's fragment was drawn first."""

import re

from sheets.models import Campaign, Card
from tests.visitor import Visitor, text_of


def card(response):
    assert response.status_code == 200, response.content
    return int(response["Tablee-Done"])


def test_an_owed_nae_test_stays_on_the_sheet_however_many_rolls_follow(demo, dice):
    ysee, path = Visitor(demo.ysee), f"pj-{demo.ysee.pj.ref}-roll"
    dice(1, 1, *[6] * 10)
    ysee.tap(path, move="gamberger", gear=demo.ysee.pj.items.first().ref)
    for _ in range(5):
        ysee.tap(path, move="reveler")
    assert "Test Nae dû" in text_of(ysee.get())


def test_dernier_soupir_is_no_longer_offered_once_healed(demo):
    odo, pj = Visitor(demo.odo), demo.odo.pj.ref
    assert "Tenter Dernier soupir" in text_of(odo.tap("harm", pjs=pj, formula="20"))
    odo.tap("harm", pjs=pj, formula="1", heals=1)
    assert "Tenter Dernier soupir" not in text_of(odo.get())


def test_dernier_soupir_is_offered_once_for_each_fall_to_0_pv(demo, dice):
    odo, pj = Visitor(demo.odo), demo.odo.pj.ref

    def is_offered():
        return 'id="dying"' in odo.get().content.decode()

    odo.tap("harm", pjs=pj, formula="20")
    declined = card(odo.tap(f"pj-{pj}-roll", move="dernier-soupir", declined=1))
    assert not is_offered()
    odo.tap(f"card-{declined}-undo")
    assert is_offered()
    dice(6, 6)
    odo.tap(f"pj-{pj}-roll", move="dernier-soupir")
    assert not is_offered()
    odo.tap("harm", pjs=pj, formula="1", heals=1)
    odo.tap("harm", pjs=pj, formula="20")
    assert is_offered()


def test_the_mcs_list_ends_with_the_game_session_and_comes_back_with_it(demo):
    mc, waiting = Visitor(demo.mc), Card.objects.get(awaits_mc=True).ref
    ending = card(mc.tap("session-end"))
    ended, undone = (text_of(mc.tap(f"card-{ending}-{step}")) for step in ("confirm", "undo"))
    assert f'id="c{waiting}"' in ended
    assert ("data-awaits" in ended, "data-awaits" in undone) == (False, True)


def test_a_former_mc_is_not_shown_what_was_drawn_for_them_before(demo, dice):
    mc, odo, play = Visitor(demo.mc), Visitor(demo.odo), f"pj-{demo.odo.pj.ref}"
    dice(6, 6)
    mc.tap(f"{play}-roll", move="tirer", secret=1)
    for on in ("1", ""):
        mc.post(f"seat-{demo.odo.ref}-mc", {"on": on})
        assert ("À finir : Tirer" in text_of(odo.get(play))) == bool(on)


def test_an_undone_note_is_gone_from_pages_search_and_spreadsheet(demo):
    mc, odo = Visitor(demo.mc), Visitor(demo.odo)
    note = card(mc.tap("note", text="Le traître est Zéphyrin", to="table"))
    mc.tap(f"card-{note}-pin", on=1)
    mc.tap(f"card-{note}-undo")
    assert not any(
        "Zéphyrin" in odo.get(path).getvalue().decode() for path in ("", "history", "export-journal")
    )
    assert "<article" not in text_of(odo.get("history?q=zephyrin"))


def test_what_the_mc_buys_in_secret_is_not_named_on_the_sheet(demo, dice):
    mc = Visitor(demo.mc)
    dice(3, 3)
    bought = card(mc.tap(f"pj-{demo.odo.pj.ref}-roll", move="acheter", subject="Ciguë", secret=1))
    mc.tap(f"card-{bought}-choose", option="doubtful")
    sheet = text_of(Visitor(demo.odo).get())
    assert ("Trouvaille" in sheet, "Ciguë" in sheet, 'value="origine douteuse"' in sheet) == (
        True,
        False,
        False,
    )


def test_a_correction_keeps_the_target_who_has_died_since(demo, dice):
    ysee, odo = Visitor(demo.ysee), demo.odo.pj.ref
    aid = card(
        ysee.tap(f"pj-{demo.ysee.pj.ref}-roll", move="aider-ou-interferer", attribute="ESP", target=odo)
    )
    Visitor(demo.mc).tap("change", counter=f"pj:{odo}:dead", delta=1)
    assert f'<option value="{odo}" selected>' in text_of(ysee.get(f"card-{aid}-correction"))


def test_a_borrower_cannot_retire_the_pj(demo):
    pj = demo.odo.pj.ref
    Visitor(demo.mc).post(f"pj-{pj}-lend", {"to": demo.ysee.ref})
    before = Campaign.objects.get().last_entry
    assert "seulement prêté" in text_of(
        Visitor(demo.ysee).tap("change", counter=f"pj:{pj}:present", delta=-1)
    )
    assert Campaign.objects.get().last_entry == before


def test_a_requested_move_keeps_its_terms_when_rolled_from_its_own_button(demo, dice):
    mc, odo, pj = Visitor(demo.mc), Visitor(demo.odo), demo.odo.pj.ref
    asked = card(mc.tap("request", pjs=pj, move="negocier", penalty=1))
    assert re.search(r'id="move-negocier-form"[^>]*\sdata-base="1"', text_of(odo.get()))
    dice(3, 3, 3, 3)
    rolled = [card(odo.tap(f"pj-{pj}-roll", move="negocier")) for _ in range(2)]
    assert [Card.objects.get(ref=ref).result.roll.total for ref in rolled] == [7, 8]
    assert not Card.objects.get(ref=asked).pending


def test_a_request_lapses_with_its_game_session_and_damage_does_not(demo):
    mc, pj = Visitor(demo.mc), demo.odo.pj.ref
    mc.tap("request", pjs=pj, move="negocier")
    mc.tap("harm", pjs=pj, formula="1d6", wait=1)
    mc.tap(f"card-{card(mc.tap('session-end'))}-confirm")
    page = text_of(Visitor(demo.odo).get())
    assert ("Le MC te demande" in page, "Tu subis des dommages" in page) == (False, True)
