"""The library's pages: pasting, rôles and Marqueurs."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.moves import Kind
from sheets.actions import library
from sheets.actions.library import Scope
from sheets.models import Archetype, CampaignMove, Marqueur
from sheets.models.library import basic_move, campaign_moves
from tests.factories import ArchetypeFactory, ItemFactory, MarqueurFactory, MCFactory, PJFactory
from tests.views.library_forms import fields_of
from tests.visitor import Visitor, text_of

BOOK = """\
Enfoncer

Quand tu enfonces une porte, lance 2d6+FOR. Sur 10+, elle cède. Sur 7-9, tu perds 1 PV.

Les gonds comptent plus que le bois.

Les serrures

Une serrure rouillée cède plus vite.

Prier

Quand tu pries, lance 2d6+FOI. Sur 10+, garde 2. Sur 7-9, garde 1.

Tirer

Quand tu fais feu, lance 2d6+DEX. Sur 10+, pan. Sur 7-9, presque.
"""


@pytest.fixture
def mc(db):
    return Visitor(MCFactory())


def saved(mc):
    return {row.move_id: row.move for row in campaign_moves(mc.seat.campaign)}


def test_the_preview_shows_what_was_read_and_saves_nothing(mc):
    page = text_of(mc.post("library-paste-preview", {"pasted": BOOK}))
    for said in ("4 Moves trouvés", "PV −1", "Garde 2", "Gardé tel quel, en conseils", "Les gonds comptent"):
        assert said in page
    assert "C’est le nom d’un Move de base" in page
    assert ('name="attribute-FOI"' in page, 'name="attribute-DEX"' in page) == (True, False)
    assert not saved(mc)


def test_an_attribute_with_no_obvious_match_must_be_mapped_first(mc):
    response = mc.post("library-paste", {"pasted": BOOK, "save": ""})
    assert (response.status_code, saved(mc)) == (422, {})
    assert "Dis par quoi remplacer : FOI." in text_of(response)
    assert fields_of(response)["pasted"] == [BOOK]


def test_a_paste_is_saved_as_the_mc_decided_and_only_once(mc):
    pj = PJFactory(campaign=mc.seat.campaign)
    data = {"pasted": BOOK, "save": "", "key": "k", "attribute-FOI": "DES", "ticked": "merge:les-serrures"}
    for _ in range(2):
        assert mc.post("library-paste", data | {"scope": f"pj-{pj.ref}"}).status_code == 302
    moves = saved(mc)
    assert {name: move.attributes for name, move in moves.items()} == {
        "enfoncer": ("SOL",),
        "prier": ("DES",),
        "tirer": ("CEL",),
    }
    assert str(moves["enfoncer"].advice).endswith("Les serrures\nUne serrure rouillée cède plus vite.")
    assert str(moves["tirer"].trigger) == "Quand tu fais feu, lance 2d6+CEL."
    assert moves["tirer"].can(Kind.MUNITION)
    assert list(CampaignMove.objects.values_list("pj", flat=True)) == [pj.pk, pj.pk, None]


def test_a_basic_move_s_namesake_may_be_kept_apart_and_a_move_pasted_twice_is_skipped(mc):
    data = {"pasted": BOOK, "save": "", "ticked": ["add:tirer", "skip:prier", "skip:les-serrures"]}
    mc.post("library-paste", data)
    assert list(saved(mc)) == ["enfoncer", "tirer-2"]
    page = text_of(mc.post("library-paste-preview", {"pasted": BOOK}))
    assert "déjà dans la bibliothèque" in page
    assert "Enregistrer 3 Moves" in page


def test_a_move_of_the_preview_is_corrected_in_the_editor_and_other_decisions_survive(mc):
    data = {"pasted": BOOK, "attribute-FOI": "none", "ticked": "skip:les-serrures"}
    editor = fields_of(mc.post("library-correct-enfoncer", data), "editor")
    assert editor["attributes"] == ["SOL"]
    preview = mc.post(
        "library-correct-enfoncer", editor | {"name": "Défoncer", "miss-text": "Ton épaule cède."}
    )
    assert not saved(mc)
    mc.post("library-paste", fields_of(preview, "paste") | {"save": ""})
    moves = saved(mc)
    assert (list(moves), moves["prier"].attributes) == (["defoncer", "prier", "tirer"], ())
    assert str(moves["defoncer"].outcomes["6-"].text) == "Ton épaule cède."


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        ("Il pleut sur le port.", "Je ne trouve aucun Move"),
        ("a" * 500_001, "dépasse 500 ko"),
        ("Écho\n\nTu répètes.\n\n" * 1_501, "plus de 1500 Moves"),
    ],
    ids=["no Move", "too long", "too many"],
)
def test_a_text_that_cannot_be_read_gets_its_reason_and_stays_in_the_field(mc, pasted, message):
    response = mc.post("library-paste", {"pasted": pasted, "save": ""})
    assert (response.status_code, fields_of(response)["pasted"]) == (422, [pasted])
    assert message in text_of(response)


def test_pasted_markup_stays_text(mc):
    pasted = "Piège <script>\nQuand tu <img src=x>, lance SOL. Sur 10+, </textarea><script>a</script>."
    pages = [mc.post("library-paste", {"pasted": pasted})]
    mc.post("library-paste", {"pasted": pasted, "save": ""})
    pages += [mc.get("library"), mc.get("library-move-piege-script")]
    for page in pages:
        assert "Piège <script>" in text_of(page)
        assert not any(markup in page.content for markup in (b"<script>", b"<img src=x"))


def test_a_basic_move_is_hidden_and_shown_from_the_list(mc):
    mc.post("library-hide", {"hide": "tirer"})
    assert "Afficher Tirer" in text_of(mc.get("library"))
    mc.post("library-hide", {"show": "tirer"})
    assert "Masquer Tirer" in text_of(mc.get("library"))
    assert "plus dans la bibliothèque" in text_of(mc.post("library-hide", {"hide": "gone"}))


def test_the_list_takes_as_many_queries_for_many_moves_as_for_few(mc):
    def queries():
        campaign = mc.seat.campaign
        for scope in (
            Scope(archetype=ArchetypeFactory(campaign=campaign).ref),
            Scope(pj=PJFactory(campaign=campaign).ref),
        ):
            library.add_moves(mc.seat, None, moves=[basic_move("tirer")] * 2, scope=scope)
        with CaptureQueriesContext(connection) as captured:
            mc.get("library")
        return len(captured)

    assert queries() == queries()


def test_a_role_is_made_with_its_gear_and_leads_on_to_its_moves(mc):
    address = mc.post("library-archetypes", {"kind": "role", "name": " Duelliste "}).url.rpartition("/")[2]
    form = fields_of(mc.get(address), "archetype") | {"drawbacks": "Susceptible.", "then": "library-paste"}
    form |= {"gear": "n1", "gear_n1-name": "Lanterne", "gear_n1-kind": "nae"}
    refused = mc.post(address, form)
    assert "Un Objet Nae a une Fiabilité" in text_of(refused)
    assert fields_of(refused, "archetype")["drawbacks"] == ["Susceptible."]
    paste = mc.client.get(mc.post(address, form | {"gear_n1-fiabilite": "4"}).url)
    role = Archetype.objects.get()
    assert (role.name, role.gear) == ("Duelliste", [{"name": "Lanterne", "kind": "nae", "fiabilite": 4}])
    assert fields_of(paste, "paste")["scope"] == [f"archetype-{role.ref}"]
    mc.post(address, fields_of(mc.get(address), "archetype"))
    assert Archetype.objects.get().version == role.version
    assert "« Duelliste » est déjà" in text_of(
        mc.post("library-archetypes", {"kind": "role", "name": "duelliste"})
    )
    mc.post(f"{address}-delete")
    assert not Archetype.objects.exists()


@pytest.mark.parametrize("line", ["Bruyant, lourd", "Bruyant ; lourd", "Bruyant · lourd"])
def test_the_glossary_offers_the_marqueurs_in_use_until_they_are_defined(mc, line):
    ItemFactory(pj=PJFactory(campaign=mc.seat.campaign), marqueurs=line)
    mc.post("library-marqueurs", {"name": "bruyant", "text": "On l’entend de loin."})
    page = text_of(mc.get("library"))
    assert ('data-fill="name=lourd"' in page, 'data-fill="name=Bruyant"' in page) == (True, False)
    assert "On l’entend de loin." in page


def test_a_second_editor_is_warned_keeps_their_text_and_may_then_save(mc):
    address = f"library-marqueur-{MarqueurFactory(campaign=mc.seat.campaign).ref}"
    form = fields_of(mc.get(address), "marqueur")
    mc.post(address, form | {"text": "Premier.", "key": "a"})
    warned = mc.post(address, form | {"text": "Second.", "key": "b"})
    assert ("modifié ailleurs" in text_of(warned), Marqueur.objects.get().text) == (True, "Premier.")
    mc.post(address, fields_of(warned, "marqueur"))
    assert Marqueur.objects.get().text == "Second."


def test_players_and_other_campaigns_get_nothing(mc):
    player = Visitor(PJFactory(campaign=mc.seat.campaign).seat)
    for address in ("library", "library-paste", "library-new", "library-move-tirer"):
        assert player.get(address).status_code == 404
    assert player.post("library-paste-preview", {"pasted": BOOK}).status_code == 404
    assert mc.get(f"library-archetype-{ArchetypeFactory().ref}").status_code == 404
