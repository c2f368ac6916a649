import io
import json

import pytest

from sheets.archive import import_campaign, scanner
from sheets.archive.document import open_archive
from sheets.archive.faults import BadFile
from tests.archive.files import ABSENT, bring, exported, opened, put, raw, refusal, sample

pytestmark = pytest.mark.django_db

ENVELOPE = b'{"format": "tablee", "version": 1, "kind": "campaign", '


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "Ce fichier est vide"),
        (b" \r\n", "Ce fichier est vide"),
        (b"nom;xp\nOdo;2", "pas un export de Tablée"),
        (b"{}", "pas un export de Tablée"),
        (b"[1]", "pas un export de Tablée"),
        (b'{"name": "Odo", "version": 7}', "pas un export de Tablée"),
        (b"\x89PNG\r\n\x1a\n", "pas du texte en UTF-8"),
        (raw().decode().encode("cp1252", "replace"), "Ligne 2 : ce fichier n’est pas du texte en UTF-8"),
        (b'{"format": "tablee", "version": 2, "tout": <neuf>', "il est au format 2"),
        (b'{"autre": [], "version": 2, "format": "tablee"}', "il est au format 2"),
        (b'{"format": "tablee", "version": true}', "version : il faut un nombre entier"),
        (b'{"format": "tablee", "version": 1}', "kind : ce champ manque"),
        (raw().replace(b'"seats": [', b'"seats": [,'), "Ligne 3 : le JSON est abîmé devant « , {"),
        (raw() + b"{}", "le JSON est abîmé"),
        (ENVELOPE + b'"cards": [], "cards": []}', "cards : ce champ est répété"),
        (ENVELOPE + b'"campaign": ' + b'{"a":' * 21 + b"1" + b"}" * 22, "plus de 20 niveaux"),
        (ENVELOPE + b'"cards": ' + b"[" * 200_000, "plus de 20 niveaux"),
        (ENVELOPE + b'"cards": [' + b"9" * 5_000 + b"]}", "le JSON est abîmé"),
        (ENVELOPE + b'"cards": ["' + b"a" * 4_000_000 + b'"]}', "dépasse 4 millions de caractères"),
        (ENVELOPE + b'"seats": [' + b"0," * 2000, "seats : 1000 éléments au plus"),
        (raw("pj"), "un PJ ou un pack"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_told_what_is_wrong_with_it(content, message):
    assert message in refusal(content)


def test_a_file_cut_anywhere_is_called_incomplete():
    whole = json.dumps(sample("pack"), indent=1).encode()
    for end in range(1, len(whole), 3):
        with pytest.raises(BadFile, match="incomplet"), opened(whole[:end]):
            pass
    cut = raw()[: raw().index("ë".encode()) + 1]
    assert refusal(cut).startswith("Ligne 5 : le fichier s’arrête avant la fin")


def test_a_value_may_straddle_any_two_reads(monkeypatch):
    for size in (1, 2, 7):
        monkeypatch.setattr(scanner, "_CHUNK", size)
        with opened(ENVELOPE + '"x": [1234.5e+2, "é\\u00e9[", false, {"a": [null]}]}'.encode()) as document:
            assert [record.data for record in document.records("x")] == [123450, "éé[", False, {"a": [None]}]


def test_too_large_a_file_is_refused_unread():
    file = io.BytesIO(b"?" * 2_000_001)
    with pytest.raises(BadFile, match="dépasse 2 Mo"), open_archive(file, most_bytes=2_000_000):
        pass


def test_too_heavy_a_campaign_is_refused(monkeypatch):
    monkeypatch.setattr(import_campaign, "_LARGEST", 50_000)
    assert "la campagne dépasse ici 150 Mo" in refusal(raw())


def test_a_refusal_names_the_line_of_the_file():
    content = raw().replace(b'"name": "Molosse", "pv": 6', b'"name": "Molosse", "pv": "six"')
    line = content.count(b"\n", 0, content.index(b'"six"')) + 1
    assert refusal(content) == f"Ligne {line}, adversaries.2.pv : il faut un nombre entier, sans guillemets."


# A number after `cards` is a ref: 43 is an Enquêter, 45 a Tirer, 52 an aid, 54 an aided roll, 55 its hit,
# 56 harm, 82 a garde question, 84 a Nae test. 5 is a PJ, and 8 her rapier.
@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("campaign", ABSENT, "ce champ manque"),
        ("campaign.created_at", "hier", "il faut une date"),
        ("campaign.created_at", "0001-01-01T00:00:00+05:00", "il faut une date"),
        ("campaign.house_rules.riposte_damage", "1d0", "un dé a de 1 à 1000 faces"),
        ("campaign.invitation", "mine", "ce champ est inconnu"),
        ("links", [], "ce champ est inconnu"),
        ("clocks", {}, "il faut une liste"),
        ("pjs.1.name", " ", "ne peut pas être vide"),
        ("pjs.1.notes", "a" * 20_001, "20000 caractères au plus"),
        ("pjs.1.attributes.SOL", 10, "le maximum est 9"),
        ("pjs.1.seat", 5, "ne désigne rien du type seat"),
        ("pjs.1.ref", 1, "sert déjà"),
        ("pjs.1.portrait", "é", "base64"),
        ("pjs.1.portrait", "AAAA", "Cette image est illisible"),
        ("items.1.kind", "laser", "melee, thrown"),
        ("items.1.used", 9_999, "pas d’entrée 9999"),
        ("boons.1.granted_by", 41, "ne désigne rien du type roll"),
        ("adversaries.1.pv_max", ABSENT, "ce champ manque"),
        ("clocks.1.filled", 7, "le maximum est 6"),
        ("moves.1.move_id", "tirer", "pas celui du Move"),
        ("moves.1.revision", 99, "le maximum est"),
        ("entries.3.number", 2, "l’entrée 3 est attendue"),
        ("entries.3.card", 5, "ne désigne rien du type card"),
        ("cards.45.pj", ABSENT, "ce champ manque"),
        ("cards.45.revision", ABSENT, "ce champ manque"),
        ("cards.45.audience", ABSENT, "ce champ manque"),
        ("cards.45.recipient", 3, "pas sa place"),
        ("cards.45.version", 1, "le minimum est"),
        ("cards.45.parent", 54, "ne désigne rien"),
        ("cards.45.mc_move", "rire", "inconnu"),
        ("cards.45.facts.dice", [4], "dés attendu : 2"),
        ("cards.45.facts.attribute", "SOL", "pas avec cet attribut"),
        ("cards.45.facts.weapon.ref", 5, "du type item"),
        ("cards.45.facts.damage_dice.1", [6, 7], "de 1 à 6"),
        ("cards.45.applied.pj:14:destin.delta", -21, "varier autant"),
        ("cards.45.applied.pj:8:pv", {"before": 1, "delta": 1, "wanted": 1}, "du type pj"),
        ("cards.45.applied.pj:05:pv", {"before": 1, "delta": 1, "wanted": 1}, "compteur est inconnu"),
        ("cards.43.facts.asked.1.question", "why", "ne pose pas cette question"),
        ("cards.52.facts.target", ABSENT, "ce champ manque"),
        ("cards.84.facts.gear.fiabilite", ABSENT, "ce champ manque"),
        ("cards.54.facts.modifiers.1.boon", 81, "du type aid"),
        ("cards.55.facts.adversary", ABSENT, "ce champ manque"),
        ("cards.56.facts.faces", [1, 2], "chaque dé"),
        ("cards.82.facts.asked", [], "longueur minimale"),
        ("cards.82.facts.asked.1.question", "why", "ne pose pas cette question"),
        ("cards.84.facts.dice", [], "dés attendu : 1"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_wrong_value_is_refused_by_place_and_cause(place, value, cause):
    data = sample()
    steps = place.split(".")
    if steps[0] == "cards":
        steps[1] = str([card["ref"] for card in data["cards"]].index(int(steps[1])) + 1)
    message = refusal(put(data, [int(step) - 1 if step.isdigit() else step for step in steps], value))
    assert cause in message
    assert f", {'.'.join(steps)} : " in message


def test_a_campaign_needs_its_mc():
    assert "place du MC" in refusal(put(sample(), ["seats", 0, "removed"], True))


def test_a_move_is_checked_like_any_other():
    data = put(sample(), ["revisions", 2, "outcomes", "7-9", "options", 1, "effects"], [{"kind": "fly"}])
    assert "revisions.3 : move.outcomes.7-9.options.2.effects.1.kind" in refusal(data)


def test_what_no_database_can_store_is_cleaned_away():
    data = put(sample(), ["pjs", 0, "notes"], "a\0b\ud800c")
    assert exported(bring(data))["pjs"][0]["notes"] == "abc"
