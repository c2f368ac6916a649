"""An open page without a browser. It applies updates as static/js/updates.js does."""

import json

import lxml.html

from sheets.models import Card
from sheets.screens.journal import HELD_CARDS


def parse(response):
    assert response.status_code in (200, 422), f"{response.request['PATH_INFO']}: {response.status_code}"
    return lxml.html.document_fromstring(response.content.decode())


def version(element):
    """Not a number where there is none, so that every comparison is false, as in the script."""
    return float(element.get("data-v", "nan"))


def is_placeholder(element):
    return "data-lazy" in element.attrib


def is_brief(card):
    return card is not None and "data-brief" in card.attrib


def swap(old, new):
    new.tail = old.tail
    old.getparent().replace(old, new)


class Document:
    """A page's elements. `fetch_part(id)` gives the element that the server draws for that id."""

    def __init__(self, root, fetch_part):
        self.root = root
        self.fetch_part = fetch_part

    def find(self, element_id):
        return self.root.get_element_by_id(element_id, None)

    def cards(self):
        return {
            int(card.get("data-ref")): card for card in self.root.xpath("//*[@id='journal']/*[@data-ref]")
        }

    def cards_version(self):
        return self.root.xpath("//@data-cards-version")

    def placeholders(self):
        return self.root.xpath("//*[@data-lazy]/@id")

    def open(self, element_id):
        swap(self.find(element_id), self.fetch_part(element_id))

    def place(self, fragments):
        sent = {fragment.get("id"): fragment for fragment in fragments}
        for fragment in fragments:
            old = self.find(fragment.get("id"))
            if old is None:
                if "data-ref" in fragment.attrib:
                    self._insert_card(fragment)
            elif old is fragment or version(old) >= version(fragment):
                continue
            elif is_placeholder(fragment) and not is_placeholder(old):
                self.open(fragment.get("id"))
            elif "data-rows" in fragment.attrib:
                self._arrange(old, fragment, sent)
            else:
                self._replace(old, fragment)
                for names in fragment.xpath(".//@data-names"):
                    self._rename_seats(json.loads(names))

    def _replace(self, old, new):
        held = {each.get("id"): each for each in old.xpath(".//*[@id][@data-v]")}
        pending = list(new)
        while held and pending:
            nested = pending.pop()
            kept = held.get(nested.get("id"))
            if kept is not None and version(kept) > version(nested):
                swap(nested, kept)
            elif kept is not None and is_placeholder(nested) and not is_placeholder(kept):
                swap(nested, kept if version(kept) == version(nested) else self.fetch_part(nested.get("id")))
            else:
                pending.extend(nested)
        swap(old, new)

    def _arrange(self, old, new, sent):
        held = {row: self.find(row) for row in new.get("data-rows").split()}
        rows = [sent.get(row) if element is None else element for row, element in held.items()]
        if any(row is None for row in rows):
            self._replace(old, self.fetch_part(new.get("id")))
        else:
            new[:] = rows
            swap(old, new)

    def _insert_card(self, card):
        journal = self.find("journal")
        if journal is not None:
            ref = int(card.get("data-ref"))
            journal.insert(sum(other > ref for other in self.cards()), card)

    def _rename_seats(self, names):
        for ref, name in names.items():
            for element in self.root.xpath("//*[@data-seat-name=$ref]", ref=ref):
                element[:] = []
                element.text = element.get("data-wording", "{}").replace("{}", name)


class SimulatedScreen:
    """`address()` is the page that its reader opens. It catches up at one step in `every`."""

    def __init__(self, label, visitor, address=lambda: "", every=1):
        self.label = label
        self.visitor = visitor
        self.address = address
        self.every = every
        self.load()

    def __str__(self):
        return f"{self.label} ({self.name}, {self.document.root.get('lang')})"

    def load(self):
        response = self.visitor.get(self.address(), follow=True)
        self.document = Document(parse(response), self.fetch_part)
        body = self.document.root.body
        self.name = body.get("data-screen")
        self.entry, self.history = body.get("data-entry"), body.get("data-history")
        # The seat's own address may lead to another of its PJs next time.
        shown = response.request["PATH_INFO"].removeprefix(self.visitor.url())
        self.path = self.name if self.name.startswith("pj-") else shown
        self.opened = []

    @property
    def headers(self):
        return {"Tablee-Screen": self.name, "Tablee-Since": self.entry, "Tablee-History": self.history}

    def fetch_part(self, element_id):
        return parse(self.visitor.get(f"part-{element_id}", headers=self.headers)).get_element_by_id(
            element_id
        )

    def open(self, element_id):
        self.document.open(element_id)
        self.opened.append(element_id)

    def show_older(self):
        """Tap « Voir plus ancien »."""
        older = self.document.find("older")
        answer = parse(self.visitor.get(f"before-{older.get('data-oldest')}", headers=self.headers))
        swap(older, answer.get_element_by_id("older"))
        self.document.place(answer.xpath("//article[@data-ref]"))

    def catch_up(self):
        self.apply(self.visitor.get("updates", headers=self.headers))

    def apply(self, response):
        [update] = parse(response).xpath("//*[@data-entry]")
        if update.xpath(".//*[@data-refresh]"):
            self.load()
        else:
            self.entry, self.history = update.get("data-entry"), update.get("data-history")
            drawn = self.document.cards_version()
            self.document.place(update.xpath("*[@id]"))
            if self.document.cards_version() != drawn:
                self._redraw_oldest_cards()

    def _redraw_oldest_cards(self):
        """As journal.js does, but for the latest cards, which the update itself must have brought."""
        refs = Card.objects.filter(campaign=self.visitor.seat.campaign_id).values_list("ref", flat=True)
        before, held = min(refs.order_by("-ref")[:HELD_CARDS]), self.document.cards()
        while before > min(held, default=before):
            answer = parse(self.visitor.get(f"before-{before}", headers=self.headers))
            cards = answer.xpath("//article[@data-ref]")
            self.document.place([card for card in cards if int(card.get("data-ref")) in held])
            before = int(answer.get_element_by_id("older").get("data-oldest"))
