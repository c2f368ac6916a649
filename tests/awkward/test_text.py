"""Text that is costly to normalise or to read. Normalising `PILE` the plain way takes minutes."""

import html
import json
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.text import cannot_fit, clean, fold, piles_up_marks
from sheets.forms.fields import ShortText
from tests.awkward.caps import run_capped
from tests.hosting.machines import ROOT

PAIR = "\u0301\u0316"
PILE = "a" + PAIR * 150_000
BLANK_VERSION = "e3b0c44298fc"
PILED = "plus de 30 accents"
REAL_TEXT = [
    "Nguyễn Thị Phượng",
    "क्षत्रिय श्रीमती ज़िंदगी",
    "བསྒྲུབས་ཧྐྵྨླྺྼྻྂ",
    "בְּרֵאשִׁ֖ית",
    "한국어 ᾅδης",
    "Maëlle l’épéiste",
    "👩🏽‍❤️‍💋‍👨🏿1️⃣" * 4,
    "❤️" * 35,
]


@pytest.mark.parametrize("text", REAL_TEXT)
def test_real_text_passes_however_it_is_composed(text):
    assert ShortText().clean(unicodedata.normalize("NFD", text)) == unicodedata.normalize("NFC", text)


def test_a_limit_counts_the_text_as_it_is_stored():
    decomposed = "\u03b1\u0314\u0301\u0345"
    assert ShortText(80).clean(" " * 900 + decomposed * 80 + "\u200b" * 900) == "\u1f85" * 80
    assert cannot_fit(decomposed * 80 + "a", 80)


def test_marks_are_counted_through_invisible_characters():
    assert not piles_up_marks("a" + PAIR * 15 + "b" + PAIR * 15)
    assert piles_up_marks("a" + PAIR * 15 + "\u200b\u0301")


def test_whatever_sorts_as_a_mark_is_counted_as_one():
    letters = map(chr, range(sys.maxunicode + 1))
    marks = [each for each in letters if unicodedata.combining(unicodedata.normalize("NFD", each)[0])]
    assert len(marks) > 900
    assert [each for each in marks if not piles_up_marks(each * 31)] == []


MARKS = st.text(
    "\u0301\u0300\u0316\u0323\u0327\u0344\u0345\u0f73\u0f71\u093c\u09be\u09c7\u0338≠❤", max_size=90
)
TEXTS = st.lists(st.tuples(st.sampled_from("aeệᾅ각\u1100\u1161<\uff9e"), MARKS).map("".join)).map("".join)


@settings(derandomize=True, deadline=None)
@given(TEXTS)
def test_cleaning_and_folding_agree_with_unicode(text):
    for each in (
        text,
        text.replace("❤", "") * 2,
        "a" + text.translate(dict.fromkeys(map(ord, "ae"))) + PAIR * 20,
    ):
        composed = unicodedata.normalize("NFC", each)
        assert clean(each) == composed
        letters = unicodedata.normalize("NFKD", composed.casefold())
        assert fold(each) == "".join(letter for letter in letters if not unicodedata.combining(letter))


@pytest.mark.slow
def test_the_rules_read_piles_of_marks_at_a_bounded_cost():
    run_capped(r"""
from contextlib import suppress
from rules import RulesError, parse_dice, read_moves
from rules.adversaries import read_adversaries
from rules.numbers import parse_number
from rules.text import clean, fold

for pair in ("\u0301\u0316", "\u0301\u200b\u0316", "\u0f73\u0f71", "\uff9e\u0301"):
    for read in (clean, fold, parse_dice, parse_number, read_adversaries, read_moves):
        with suppress(RulesError):
            read("a" + pair * 70_000)
""")


@pytest.mark.slow
def test_many_lists_after_a_long_result_are_read_at_a_bounded_cost():
    run_capped(r"""
from contextlib import suppress
from rules import RulesError, read_moves

move = "Titre\nQuand tu sautes, lance SOL.\nSur 10+, bien.\nSur 7-9, " + "a b " * 50_000 + ".\n\n"
with suppress(RulesError):
    read_moves(move + "tu lis, et puis :\n- a ?\n- b ?\n\n" * 3_000)
""")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "form", "message"),
    [
        ("pj-{pj}-item", {"kind": "thing", "name": PILE}, "80 caractères au plus"),
        ("pj-{pj}-item", {"kind": "thing", "name": "a" + PAIR * 16}, PILED),
        ("pj-{pj}-item", {"kind": "melee", "name": "a", "formula": PILE}, "600 caractères au plus"),
        ("pj-{pj}-item", {"kind": "thing", "name": "a", "quantity": PILE}, "un nombre entier"),
        ("text", {"text": "pj-{pj}-name", "value": PILE}, "80 caractères au plus"),
        ("text", {"text": "pj-{pj}-notes", "value": PILE}, "20000 caractères au plus"),
        ("text", {"text": "pj-{pj}-notes", "value": PILE[:19_000], "seen": BLANK_VERSION}, PILED),
        ("note", {"to": "mc", "text": PILE[:70_000]}, PILED),
        ("adversaries", {"lines": PILE[:190_000]}, PILED),
        ("library-paste-preview", {"pasted": PILE[:240_000]}, PILED),
        ("library-paste-preview", {"pasted": "A\n" * 240_000}, "25000 lignes"),
        ("/new", {"name": "Port", "passphrase": PILE}, "2000 caractères au plus"),
    ],
    ids=range(12),
)
def test_a_costly_field_is_refused_with_the_reason(table, path, form, message):
    mc, player = table
    form = {name: value.format(pj=player.pj) for name, value in form.items()}
    address = path if path.startswith("/") else mc.seat + path.format(pj=player.pj)
    assert message in html.unescape(mc.request("POST", address, data=form).text)


@pytest.mark.slow
def test_a_search_for_a_pile_is_refused(table):
    mc, _ = table
    assert PILED in mc.get(f"{mc.seat}history", params={"q": PILE[:300]}).text


@pytest.mark.slow
def test_a_pile_in_the_address_to_return_to_is_ignored(table):
    mc, _ = table
    assert mc.post("/language", language="fr", next=f"//{PILE}").headers["location"] == "/"


def import_with_notes(visitor, notes):
    archive = json.loads((ROOT / "tests/archive/format-1/campaign.json").read_text())
    for pj in archive["pjs"]:
        pj.update(notes=notes, description=notes)
    file = json.dumps(archive, ensure_ascii=False).encode()
    return visitor.request("POST", "/import", data={"passphrase": "brume"}, files={"file": file})


@pytest.mark.slow
def test_an_archive_keeps_the_piles_that_a_release_stored(table):
    mc, _ = table
    stored = "q" + "\u0316" * 9_999 + "\u0301" * 9_999
    seat = import_with_notes(mc, "q" + PAIR * 9_999).headers["location"].removesuffix("imported")
    assert {pj["notes"] for pj in mc.get(f"{seat}export-campaign").json()["pjs"]} == {stored}
    assert stored in mc.get(f"{seat}pj-5").text


@pytest.mark.slow
def test_an_archive_with_a_longer_pile_is_refused(table):
    assert "20000 caractères au plus" in import_with_notes(table[0], PILE).text
