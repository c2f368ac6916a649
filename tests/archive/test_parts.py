import pytest

from sheets.actions import dice, rolls
from sheets.actions.refusals import NotYours, Refusal
from sheets.archive.export import export_pack, export_pj
from sheets.archive.faults import BadFile
from sheets.models import PJ, Card, Item
from sheets.models.library import campaign_moves, playable
from tests.archive.files import add, exported, put, raw, sample
from tests.factories import MCFactory, PJFactory, SeatFactory

pytestmark = pytest.mark.django_db


def move_names(pj):
    return {move.id: move.name for move in playable(campaign_moves(pj.campaign), pj)}


def test_a_pj_comes_back_as_it_went_in_and_belongs_to_the_player_who_brought_it():
    seat = SeatFactory()
    pj = add(seat, raw("pj")).pj
    assert pj.seat == seat
    assert exported(seat, export_pj, pj.ref) == sample("pj")
    assert Card.objects.get().stored_facts["start"]["TEM"] == 2


def test_the_mcs_import_waits_in_reserve_unseen():
    assert add(MCFactory(), raw("pj")).pj.in_reserve
    assert Card.objects.get().audience == "mc"


def test_a_pj_is_added_beside_its_namesake_once_per_gesture(table):
    before = exported(table.mc, export_pj, table.pj("Odo").ref)
    twin = add(table.mc, raw("pj"), "key").pj
    add(table.mc, raw("pj"), "key")
    first, second = PJ.objects.filter(name="Odo")
    assert second == twin
    assert exported(table.mc, export_pj, first.ref) == before
    assert move_names(twin)["beau-parleur-2"] == "Beau parleur"


def test_a_pjs_own_move_never_takes_the_place_of_a_basic_one():
    other = PJFactory()
    add(SeatFactory(campaign=other.campaign), put(sample("pj"), ["moves", 0, "move", "id"], "tirer"))
    assert move_names(other)["tirer"] == "Tirer"
    assert "Beau parleur" not in move_names(other).values()


def test_a_player_exports_only_the_pjs_that_they_play(table):
    assert exported(table.seat("Ysée"), export_pj, table.pj("Corvin").ref)["pj"]["name"] == "Corvin"
    with pytest.raises(NotYours):
        exported(table.seat("Ysée"), export_pj, table.pj("Odo").ref)
    with pytest.raises(NotYours):
        exported(table.seat("Ysée"), export_pack)


def test_a_pack_comes_back_as_it_went_in_and_its_moves_play():
    mc = MCFactory()
    report = add(mc, raw("pack"))
    assert report.added == ["Duelliste", "Insulaire", "bruyant", "Botte secrète", "Gamberger"]
    assert exported(mc, export_pack) == sample("pack")
    duellist = PJFactory(campaign=mc.campaign, role="duelliste")
    with dice.scripted([5, 5]):
        rolls.roll(mc, None, pj=duellist.ref, move="botte-secrete", setup=rolls.Setup())
    assert duellist.boons.get().left == 2
    assert "botte-secrete" not in move_names(PJFactory(campaign=mc.campaign))


def test_a_pack_leaves_alone_what_the_campaign_has_and_says_so(table):
    pack, before = sample("pack"), exported(table.mc)
    pack["archetypes"][0] |= {"name": "DUELLISTE", "description": "Autre"}
    pack["marqueurs"][0]["text"] = "Autre"
    for each in pack["moves"]:
        each["move"]["trigger"] = {"fr": "Autre"}
    report = add(table.mc, pack)
    assert (report.added, len(report.already_there)) == ([], 5)
    assert exported(table.mc) == before


def test_another_move_with_the_same_id_is_added_under_a_new_one(table):
    add(table.mc, put(sample("pack"), ["moves", 0, "move", "name"], "Feinte"))
    names = move_names(table.pj("Maëlle"))
    assert (names["botte-secrete"], names["botte-secrete-2"]) == ("Botte secrète", "Feinte")


def test_a_part_that_does_not_fit_adds_nothing(monkeypatch):
    mc = MCFactory()
    before = exported(mc)
    monkeypatch.setattr(Item, "limit", 2)
    with pytest.raises(Refusal, match="plus de 2"):
        add(mc, raw("pj"))
    assert exported(mc) == before


@pytest.mark.parametrize(
    ("factory", "content", "message"),
    [
        (SeatFactory, sample("pack"), "au MC de l’importer"),
        (MCFactory, sample(), "campagne entière"),
        (SeatFactory, put(sample("pj"), ["items"], [{"name": "Clou"}] * 501), "500 au plus"),
        (MCFactory, put(sample("pack"), ["archetypes"], []), "moves.1.archetype"),
        (MCFactory, put(sample("pack"), ["moves", 1, "move", "id"], "damage"), "moves.2.move.id"),
        (MCFactory, put(sample("pack"), ["moves", 0, "move", "id"], "tirer"), "à tout le monde"),
        (MCFactory, put(sample("pj"), ["items", 1, "formula"], "beaucoup"), "items.2.formula"),
    ],
)
def test_a_wrong_part_is_refused(factory, content, message):
    with pytest.raises(BadFile, match=message):
        add(factory(), content)
