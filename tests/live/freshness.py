"""How a screen that has only been caught up differs from one drawn now, without the cache."""

import difflib
import re
from copy import deepcopy
from unittest.mock import patch

import lxml.html

from sheets import cache
from sheets.models import Campaign, Television
from sheets.models.table import Table
from sheets.screens.television import TelevisionScreen
from tests.live.simulated_screen import Document, is_brief, is_placeholder, parse, swap

DIFF_LINES = 10
LINE_LENGTH = 200
REGIONS = "(//main | //header | //dialog)[not(ancestor::main or ancestor::header or ancestor::dialog)]"
# Away from the table, a page is only live in its fragments.
LIVE_FRAGMENTS = "//*[@data-v][not(ancestor::*[@data-v])]"
NOT_COMPARED = (
    ".//*[@id='journal']/* | .//*[@id='older'] | .//*[@id='previously']"
    # Away from the table, the link back to it keeps the campaign's name as it was when the page was loaded.
    " | .//a[@class='back']"
    " | .//input[@name='csrfmiddlewaretoken' or @name='key' or @name='next']"
)


def uncached():
    """Inside, nothing is read from the cache of fragments or kept in it. Afterwards it is as it was."""
    return patch.multiple(cache, _values={}, MOST_CHARACTERS=0)


def differences(screen, pick_older):
    """Short diffs, by the id of the element that is stale. The screen is put right, to tell of each once.

    `pick_older(refs)` says which cards to check among those that only this screen still holds.
    """
    fresh = _fresh_document(screen)
    if fresh is None:
        return {"page": "The seat may no longer open this page, and was not told to load another."}
    found = _card_differences(screen, fresh, pick_older)
    regions = LIVE_FRAGMENTS if screen.name == "page" else REGIONS
    held, drawn = (
        [_comparable(each) for each in page.root.xpath(regions)] for page in (screen.document, fresh)
    )
    if [_markup(each) for each in held] != [_markup(each) for each in drawn]:
        found |= _diffs_by_id(held, drawn)
        _adopt(screen.document, fresh)
    return found


def stale_on_television(campaign):
    """The parts of the table's screen that have changed since they were drawn, and kept their version."""
    screen = TelevisionScreen(Table(Campaign.objects.get(pk=campaign.pk)), Television())
    held = {part.id: screen.part(part.id) for part in screen.parts}
    with uncached():
        return [id_ for id_, html in held.items() if screen.part(id_) != html]


def _fresh_document(screen):
    with uncached():
        response = screen.visitor.get(screen.path)
        if response.status_code != 200:
            return None
        fresh = Document(parse(response), screen.fetch_part)
        for element_id in screen.opened:
            held, drawn = screen.document.find(element_id), fresh.find(element_id)
            if held is not None and drawn is not None and is_placeholder(drawn) and not is_placeholder(held):
                fresh.open(element_id)
    return fresh


def _card_differences(screen, fresh, pick_older):
    drawn = fresh.cards()
    missing = drawn.keys() - screen.document.cards().keys()
    # Once a card is withdrawn, a fresh page reaches one card further back.
    if any(ref < _oldest(screen.document) and "data-awaits" not in drawn[ref].attrib for ref in missing):
        screen.show_older()
    held = screen.document.cards()
    for ref in pick_older(sorted(held.keys() - drawn.keys())):
        drawn[ref] = _fresh_card(screen, ref)
    found = {}
    for ref, card in drawn.items():
        if is_brief(card) and ref in held and not is_brief(held[ref]):
            card = _fresh_card(screen, ref)
        elif is_brief(held.get(ref)) and not is_brief(card):
            card = _fresh_brief_card(screen, ref)
        if _card_markup(held.get(ref)) != _card_markup(card):
            found[f"card {ref}"] = _diff(_lines(_card_markup(held.get(ref))), _lines(_card_markup(card)))
            if ref in held:
                held[ref].drop_tree()
            if card is not None:
                screen.document.place([deepcopy(card)])
    return found


def _oldest(document):
    older = document.find("older")
    return 0 if older is None else int(older.get("data-oldest"))


def _fresh_card(screen, ref):
    with uncached():
        response = screen.visitor.get(f"card-{ref}", headers=screen.headers)
    return None if response.status_code == 404 else parse(response).get_element_by_id(f"c{ref}")


def _fresh_brief_card(screen, ref):
    with uncached():
        response = screen.visitor.get(f"before-{ref + 1}", headers=screen.headers)
    return parse(response).get_element_by_id(f"c{ref}", None)


def _adopt(document, fresh):
    """Take the fresh page, and keep the journal with its older cards."""
    for element_id in ("journal", "older"):
        if (held := document.find(element_id)) is not None:
            swap(fresh.find(element_id), held)
    document.root = fresh.root


def _comparable(region):
    copy = deepcopy(region)
    for element in copy.xpath(NOT_COMPARED):
        element.drop_tree()
    return copy


def _card_markup(card):
    is_blank = card is None or not (len(card) or card.text_content().strip())
    return "" if is_blank else _markup(card)


def _markup(element):
    markup = lxml.html.tostring(element, encoding="unicode", with_tail=False)
    markup = " ".join(re.sub(r' data-v="\d+"', "", markup).split())
    return markup.replace("> ", ">").replace(" <", "<")


def _lines(markup):
    return markup.replace("<", "\n<").splitlines()


def _diffs_by_id(held, drawn):
    """Each difference goes under the innermost fragment that holds it, or else under its region."""
    before, after = _own_markup(held), _own_markup(drawn)
    return {
        name: _diff(_lines(before.get(name, "")), _lines(after.get(name, "")))
        for name in before | after
        if before.get(name) != after.get(name)
    } or {"page": "The same regions, in another order."}


def _own_markup(regions):
    markup = {}
    for region in regions:
        for fragment in reversed(region.xpath(".//*[@id][@data-v]")):
            markup[fragment.get("id")] = markup.get(fragment.get("id"), "") + _markup(fragment)
            swap(fragment, lxml.html.Element("fragment", id=fragment.get("id")))
        name = region.get("id", region.tag)
        markup[name] = markup.get(name, "") + _markup(region)
    return markup


def _diff(held, drawn):
    lines = [line for line in difflib.unified_diff(held, drawn, n=0, lineterm="") if line[0] in "+-"][2:]
    return "\n".join(line[:LINE_LENGTH] for line in lines[:DIFF_LINES])
