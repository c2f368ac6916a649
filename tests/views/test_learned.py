"""Rolls write the Carnet: what stands on a page, for whom, and how it follows."""

import re

import pytest
from lxml import html

from sheets.actions.journal import mc_action
from sheets.archive.export import export_campaign
from sheets.models import Card, Page
from sheets.models.scenes import Scene, ScenePage
from sheets.models.tokens import version_of
from tests.archive.files import bring, written
from tests.carnet import done, fragment, links, listed, new_page, write
from tests.visitor import Visitor, text_of


@pytest.fixture
def tom(mc):
    return new_page(mc, "Le vieux Tom", shown=True)


@pytest.fixture
def roll(dice):
    def make(visitor, move, faces=(5, 5), **fields):
        dice(*faces)
        return done(visitor.tap(f"pj-{visitor.seat.pj.ref}-roll", move=move, **fields))

    return make


def type_on(visitor, card, field, value, was=""):
    done(visitor.tap("text", text=f"card-{card}-{field}", value=value, seen=version_of(was)))


def words(element):
    return " ".join(element.text_content().split())


def learned(visitor, page):
    """The lines of each entry, then of each garde."""
    section = f"//*[@id='page-{page.ref}-learned']/div"
    entries = fragment(visitor, f"page-{page.ref}").xpath(section)
    return [[words(line) for line in entry.xpath("p | div[@class='row']/p")] for entry in entries]


def card_of(visitor, card):
    return html.fromstring(visitor.get(f"card-{card}").content.decode()).get_element_by_id(f"c{card}")


def pages_on(visitor, card):
    return [words(link) for link in card_of(visitor, card).xpath(".//a[@data-carnet]")]


def offered(visitor):
    return html.fromstring(visitor.get().content.decode()).xpath("//*[@id='subjects']/button/text()")


def garde_of(visitor):
    return visitor.seat.pj.boons.last()


def test_each_question_stands_on_the_pages_that_its_blanks_name(mc, odo, maelle, tom, roll):
    inn = new_page(mc, "L’Écluse", "lieu", shown=True)
    card = roll(odo, "enqueter", question="link", **{"blank-1": "le VIEUX tom", "blank-2": "l'ecluse"})
    done(odo.tap(f"card-{card}-ask", question="past"))
    type_on(odo, card, "blank-1-0", "L’Écluse")
    type_on(mc, card, "answer-0", "Il y boit <chaque soir>.")
    who, link = (
        "Odo · Enquêter · séance 2",
        "Quel rapport entre le VIEUX tom et l'ecluse ? Il y boit <chaque soir>.",
    )
    assert learned(maelle, tom) == [[who, link]]
    past = "Qu’y a-t-il de notable dans le passé de L’Écluse ? pas de réponse écrite"
    assert learned(maelle, inn) == [[who, link, past]]
    assert links(maelle, tom, "learned") == [("l'ecluse", f"page-{inn.ref}")]
    assert pages_on(maelle, card) == ["Le vieux Tom", "L’Écluse"]
    assert listed(maelle, "q=chaque+soir") == ["L’Écluse", "Le vieux Tom"]

    done(odo.tap(f"card-{card}-unask-1"))
    type_on(odo, card, "blank-0-0", "personne", was="le VIEUX tom")
    assert learned(maelle, tom) == []
    assert [len(lines) for lines in learned(maelle, inn)] == [2]


def test_a_card_lists_its_pages_as_it_names_them_however_they_were_stored(mc, odo, tom, roll):
    new_page(mc, "L’Écluse", "lieu", shown=True)
    card = roll(odo, "enqueter", question="link")
    done(mc.tap(f"card-{card}-file", page=new_page(mc, "Le registre", "indice", shown=True).ref))
    type_on(odo, card, "blank-0-1", "Le vieux Tom")
    type_on(odo, card, "blank-0-0", "L’Écluse")
    assert pages_on(odo, card) == ["L’Écluse", "Le vieux Tom", "Le registre"]


def test_destin_a_correction_and_an_undo_follow(mc, odo, tom, roll):
    card = roll(odo, "negocier", (2, 2), subject=tom.name)
    type_on(odo, card, "promise", "le registre")
    who = "Odo · Négocier · séance 2"
    assert learned(odo, tom) == [[who, "Échec"]]
    done(odo.tap(f"card-{card}-destin", step=0, destin=1))
    assert learned(odo, tom) == [[who, "Promis : le registre"]]
    assert "<article" in text_of(odo.get("history?q=registre+odo"))
    done(mc.tap(f"card-{card}-penalty"))
    type_on(mc, card, "line", "Il rit.")
    assert learned(odo, tom) == [[who, "MC : Il rit."]]
    done(mc.tap(f"card-{card}-undo"))
    assert (learned(odo, tom), pages_on(odo, card)) == ([], [])


def test_garde_and_its_questions_stand_on_a_page_that_is_named_later(mc, odo, maelle, tom, roll):
    roll(odo, "lire-l-attitude")
    garde = garde_of(odo)
    type_on(mc, done(odo.tap(f"garde-{garde.ref}", question="feel")), "answer-0", "De la peur.")
    done(odo.tap("text", text=f"boon-{garde.ref}-name", value="le vieux Tom", seen=version_of("")))
    first = ["Odo · Lire l'attitude · séance 2", "Que ressent vraiment cette personne ? De la peur."]
    assert learned(maelle, tom) == [first, ["Garde 2 · Odo"]]
    asks = [
        bool(fragment(each, f"page-{tom.ref}").xpath("//form[@class='options']")) for each in (odo, maelle)
    ]
    assert asks == [True, False]

    second = done(odo.tap(f"garde-{garde.ref}", question="truth"))
    assert [len(learned(maelle, tom)), learned(maelle, tom)[-1]] == [3, ["Garde 1 · Odo"]]
    done(odo.tap(f"card-{second}-undo"))
    done(odo.tap("change", counter=f"boon:{garde.ref}:left", delta=-2))
    assert learned(maelle, tom) == [first]


def test_a_secret_roll_stands_there_only_for_those_who_may_see_it(demo, mc, odo, maelle, tom, roll, dice):
    roll(odo, "lire-l-attitude", subject=tom.name, secret=1)
    type_on(mc, done(odo.tap(f"garde-{garde_of(odo).ref}", question="feel")), "answer-0", "Terreur")
    dice(6, 6)
    done(mc.tap(f"pj-{demo.maelle.pj.ref}-roll", move="lire-l-attitude", subject=tom.name, secret=1))
    asked = done(maelle.tap(f"garde-{garde_of(maelle).ref}", question="feel"))
    assert [len(learned(each, tom)) for each in (maelle, odo, mc)] == [0, 2, 3]
    assert pages_on(maelle, asked) == []
    assert [listed(each, "q=terreur") for each in (maelle, odo)] == [[], [tom.name]]


def test_the_mc_files_a_card_with_its_questions_and_unfiles_it(mc, odo, roll):
    card = roll(odo, "lire-l-attitude", subject="l’inconnue")
    asked = done(odo.tap(f"garde-{garde_of(odo).ref}", question="feel"))
    assert "Créer « Zélie »" in text_of(mc.get(f"card-{card}-filing?name=Zélie"))
    assert "Choisis une page" in text_of(mc.tap(f"card-{card}-file", name=" "))
    done(mc.tap(f"card-{card}-file", name="Zélie"))
    zelie = Page.objects.get(name="Zélie", kind="pnj")
    assert [pages_on(each, asked) for each in (mc, odo)] == [["Zélie"], []]
    assert "<article" not in text_of(odo.get("history?q=zelie"))
    done(mc.tap(f"page-{zelie.ref}-show"))
    assert (pages_on(odo, card), len(learned(odo, zelie))) == (["Zélie"], 3)
    assert f'id="c{card}"' in text_of(odo.get("history?q=zelie"))
    done(mc.tap(f"card-{card}-unfile-{zelie.ref}"))
    assert (learned(mc, zelie), pages_on(mc, asked)) == ([], [])


def test_a_card_and_its_garde_follow_a_page_only_while_the_table_knows_it(mc, odo, tom, roll):
    card = roll(odo, "lire-l-attitude", subject="le vieux Tom")

    def seen():
        return Card.objects.get(ref=card).roll.subject, garde_of(odo).name, pages_on(odo, card)

    as_typed = "le vieux Tom", "le vieux Tom", []
    write(mc, tom, name="Le duc")
    assert seen() == ("Le duc", "Le duc", ["Le duc"])
    done(mc.tap(f"page-{tom.ref}-take-back"))
    write(mc, tom, name="Le roi")
    assert seen() == as_typed
    done(mc.tap(f"page-{tom.ref}-show", seats=[odo.seat.ref]))
    assert seen() == ("le vieux Tom", "le vieux Tom", ["Le roi"])
    done(mc.tap(f"page-{tom.ref}-remove"))
    assert (seen(), pages_on(mc, card)) == (as_typed, [])
    done(mc.tap(f"page-{tom.ref}-restore"))
    assert learned(odo, tom) == [["Garde 3 · Odo"]]


def test_naming_a_hidden_page_looks_like_naming_nothing(demo, mc, odo, roll, dice):
    hidden = new_page(mc, "Aldric")
    done(mc.tap(f"page-{hidden.ref}-show", seats=[demo.maelle.ref]))

    def sent(name):
        dice(1, 1)
        update = odo.tap(f"pj-{demo.odo.pj.ref}-roll", move="gamberger", subject=name)
        offers = odo.get(f"carnet-subjects?field=subject&name={name}")
        done(odo.tap(f"card-{done(update)}-keep"))
        return re.sub(rf'data-seen="\w+"|\d+|{name}', "", text_of(update) + text_of(offers))

    sent("Ulrich")
    assert sent("Aldric") == sent("Osbert")
    assert len(learned(mc, hidden)) == 1


@pytest.mark.parametrize(("secret", "known_to_others"), [({}, True), ({"secret": 1}, False)])
def test_a_new_name_makes_a_page_when_asked_as_public_as_its_roll(
    mc, odo, maelle, roll, secret, known_to_others
):
    hidden = new_page(mc, "Zélie")
    roll(odo, "negocier", subject="Personne", **secret)
    roll(odo, "negocier", subject="Zélie", new_page="subject", **secret)
    made = Page.objects.get(ref__gt=hidden.ref)
    assert (made.name, made.kind, len(learned(odo, made)), learned(mc, hidden)) == ("Zélie", "pnj", 1, [])
    assert ("Zélie" in listed(maelle)) == known_to_others


def test_a_blank_that_is_filled_in_after_the_roll_can_get_a_page(odo, roll):
    card = roll(odo, "enqueter", question="where")
    # The tap may come before the text has saved itself.
    done(odo.tap(f"card-{card}-new-page", name="la clé"))
    type_on(odo, card, "blank-0-0", "la clé")
    assert pages_on(odo, card) == ["la clé"]


def test_the_offer_is_short_and_starts_with_what_the_scene_shows(demo, mc, odo, roll):
    pages = [new_page(mc, f"Marin {number}", shown=True) for number in range(8)]
    hidden = new_page(mc, "Le tueur")

    @mc_action
    def set_the_scene(write):
        for other in write.table.present(Scene):
            write.set(other, current=False)
        scene = write.add(Scene(name="Le quai", current=True))
        for page in (hidden, pages[2]):
            write.add(ScenePage(scene=scene, page=page))

    set_the_scene(demo.mc, None)
    roll(odo, "reveler", subject="Marin 0")
    assert offered(odo) == [f"Marin {number}" for number in (2, 0, 7, 6, 5, 4)]
    for visitor in (odo, mc):
        assert "Le tueur" not in text_of(visitor.get("carnet-subjects?name=tue"))


@pytest.mark.parametrize(
    "typed", ["  LE VIEUX  TOM ", "le\u00a0vieux\u202ftom", "Le vie\u0301ux Tom\u200b\r\n"]
)
def test_a_name_finds_its_page_however_it_is_typed(odo, tom, roll, typed):
    assert pages_on(odo, roll(odo, "gamberger", subject=typed)) == [tom.name]


def test_a_table_with_no_pages_is_offered_nothing(mc, odo):
    for page in Page.objects.exclude(kind="note"):
        done(mc.tap(f"page-{page.ref}-remove"))
    assert not re.search('id="subject(s|-field)"', text_of(odo.get()))


def test_what_stands_on_a_page_survives_an_export(mc, odo, tom, roll):
    card = roll(odo, "negocier", subject=tom.name)
    type_on(odo, card, "promise", "le registre")
    done(mc.tap(f"card-{card}-file", name="Zélie"))
    host = Visitor(bring(written(export_campaign, mc.seat)))
    copy = Page.objects.get(campaign=host.seat.campaign_id, name="Zélie")
    assert learned(host, copy) == [["Odo · Négocier · séance 2", "Le vieux Tom", "Promis : le registre"]]


def test_a_search_finds_an_answer_under_each_page_that_it_stands_on(mc, odo, tom, roll):
    inn = new_page(mc, "L’Écluse", "lieu")
    card = roll(odo, "enqueter", question="link", **{"blank-1": inn.name, "blank-2": tom.name})
    type_on(mc, card, "answer-0", "Une dette ancienne.")
    assert listed(mc, "q=dette+ancienne") == ["L’Écluse", "Le vieux Tom"]
    assert listed(odo, "q=dette+ancienne") == ["Le vieux Tom"]


def test_what_the_mc_says_on_a_card_keeps_an_aliass_words_and_not_the_name_behind_it(mc, maelle, roll):
    card = roll(maelle, "enqueter", question="where")
    said = "Voir [[La Main Noire|une société]]"
    type_on(mc, card, "answer-0", said)
    mc.tap("answer", card=card, line=said)
    mc.tap("request", pjs=maelle.seat.pj.ref, danger=said)
    shown = text_of(maelle.get("history"))
    assert shown.count("Voir une société") >= 3
    assert "Main Noire" not in shown + text_of(maelle.get())
