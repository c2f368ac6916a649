import csv
import io

import pytest
from django.utils import translation

from sheets.actions import mc as the_mc
from sheets.archive.spreadsheet import export_journal
from sheets.models import Audience
from tests.archive.files import spaced, written
from tests.factories import MCFactory

pytestmark = pytest.mark.django_db


def rows(seat, delimiter=";"):
    text = spaced(written(export_journal, seat).decode("utf-8-sig"))
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter))


def test_a_french_spreadsheet_finds_its_mark_its_separator_and_no_band_to_take_for_a_date(table):
    assert written(export_journal, table.mc).startswith("\ufeffSéance;Date (UTC);PJ;".encode())
    shot = next(row for row in rows(table.mc) if row["Quoi"] == "Tirer")
    assert list(shot.values())[2:] == [
        *("Corvin", "Corvin", "Tirer", "CEL", "1", "3", "2", "1", "7", "Réussite partielle", "5"),
        shot["Effets"],
        "Pistolet | Plusieurs essais | Un éclair illumine le quai au bon moment.",
        *("", ""),
    ]
    assert set(shot["Effets"].split(" | ")) == {"Destin 3 → 2", "Pistolet · Munitions 3 → 2"}


def test_a_new_pjs_numbers_keep_the_order_of_a_sheet(table):
    cells = [cell for row in rows(table.mc) for cell in row.values()]
    assert "Maëlle | SOL 2, CEL 1, TEM 0, ESP -1, DES 1, RIC 0, PV 12, Destin 3" in cells


def test_an_english_reader_gets_commas(table):
    with translation.override("en"):
        assert any("Partial success" in row.values() for row in rows(table.mc, ","))


def test_each_card_has_its_row_and_its_answers(table):
    journal = rows(table.mc)
    assert len(journal) == table.mc.campaign.card_set.count()
    assert any("trouver le registre des quais ? → Dans le coffre" in row["Détails"] for row in journal)
    assert [row["Quoi"] for row in journal if "annulée" in row["Remarques"]] == ["Gamberger"]


@pytest.mark.parametrize(
    ("secret", "seen_by"),
    [("gailletin", []), ("PV 9 → 5", []), ("ce sceau", ["Odo"]), ("Révéler", ["Ysée"])],
)
def test_a_player_gets_only_what_their_seat_may_see(table, secret, seen_by):
    readers = [name for name in ("MC", "Odo", "Ysée") if secret in str(rows(table.seat(name)))]
    assert readers == ["MC", *seen_by]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *((text, f"'{text}") for text in ("=1+1", "+1", "-2 PV", "@ SUM(A1)", "\t+1", " =1", "＝1")),
        ("a,=1\n=2", "a,'=1\n'=2"),
        ('Il dit : "oui" ; non\n- peut-être', 'Il dit : "oui" ; non\n- peut-être'),
    ],
)
def test_text_stays_text(text, cell):
    mc = MCFactory(name="=MC")
    the_mc.note(mc, None, text=text, audience=Audience.TABLE)
    assert [(row["Par"], row["Détails"]) for row in rows(mc)] == [("'=MC", cell)]


def test_a_roll_gives_the_garde_or_the_bonus_that_it_gained(table):
    gained = {row["Quoi"]: row["Effets"].lower() for row in reversed(rows(table.mc))}
    assert "garde 3" in gained["Lire l'attitude"]
    assert "+1" in gained["Révéler"]
