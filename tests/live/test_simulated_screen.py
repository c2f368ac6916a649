"""The simulated screen follows the protocol of updates, or the machine's comparisons would prove nothing."""

from lxml.html import document_fromstring, fragment_fromstring, fragments_fromstring

from tests.live.freshness import differences
from tests.live.simulated_screen import Document, SimulatedScreen
from tests.visitor import Visitor

LIST = '<ul id="l" data-v="1" data-rows="a b"><li id="a" data-v="1">A</li><li id="b" data-v="1">B</li></ul>'


def text_after(page, update, **parts):
    document = Document(document_fromstring(page), lambda part: fragment_fromstring(parts[part]))
    document.place(fragments_fromstring(update))
    return document.root.text_content()


def test_only_a_newer_fragment_that_is_held_is_applied():
    update = '<li id="a" data-v="1">same</li><li id="b" data-v="2">new</li><li id="c" data-v="2">unheld</li>'
    assert text_after(LIST, update) == "Anew"


def test_a_newer_nested_fragment_survives_its_container():
    page = '<div id="o" data-v="1">old <p id="i" data-v="3">kept</p></div>'
    assert text_after(page, '<div id="o" data-v="2">new <p id="i" data-v="2">lost</p>!</div>') == "new kept!"


def test_a_list_takes_its_rows_from_the_page_and_the_update():
    update = '<ul id="l" data-v="2" data-rows="c b"></ul><li id="c" data-v="2">C</li>'
    assert text_after(LIST, update) == "CB"
    assert text_after(LIST, update + '<li id="b" data-v="2">b</li>') == "Cb"


def test_a_list_with_an_unknown_row_is_fetched_whole():
    whole = '<ul id="l" data-v="2" data-rows="c"><li id="c" data-v="1">C</li></ul>'
    assert text_after(LIST, '<ul id="l" data-v="2" data-rows="c"></ul>', l=whole) == "C"


def test_a_placeholder_gives_way_to_its_piece():
    assert text_after('<p id="p" data-lazy data-v="1">wait</p>', '<p id="p" data-v="2">new</p>') == "new"


def test_the_names_part_renames_seats():
    page = '<div id="names" data-v="1"></div><b data-seat-name="4">Bob</b><b data-seat-name="5">Odo</b>'
    assert text_after(page, """<div id="names" data-v="2" data-names='{"4": "Lise"}'></div>""") == "LiseOdo"


def test_a_screen_that_missed_an_update_is_found_stale_once(demo):
    screen = SimulatedScreen("a player", Visitor(demo.maelle))
    assert differences(screen, list) == {}
    card = Visitor(demo.mc).tap(f"pj-{demo.maelle.pj.ref}-etat", line="Marée haute").headers["Tablee-Done"]
    found = differences(screen, list)
    assert found.pop(f"card {card}")
    assert "Marée haute" in "".join(found.values())
    assert differences(screen, list) == {}
