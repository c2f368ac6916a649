"""What a browser would post from a page."""

from collections import defaultdict
from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self, form):
        super().__init__()
        self.form, self.inside = form, form is None
        self.values = defaultdict(list)
        self.textarea = self.select = None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form" and self.form:
            self.inside = given.get("id") == self.form
        if not self.inside:
            return
        if tag == "input" and (given.get("type") not in ("radio", "checkbox") or "checked" in given):
            self.values[given.get("name")].append(given.get("value", "on" if "checked" in given else ""))
        elif tag == "textarea":
            self.textarea = given["name"]
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and ("selected" in given or self.select not in self.values):
            self.values[self.select] = [given["value"]]

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea].append(data.removeprefix("\n"))

    def handle_endtag(self, tag):
        self.textarea = None


def fields_of(response, form=None):
    """The fields of the form with that id, or else of the whole answer."""
    parser = _Fields(form)
    parser.feed(response.content.decode())
    return {name: values for name, values in parser.values.items() if name}
