import re
from typing import Any

from rules.loot import MAX_TEXT, read_loot
from sheets.forms.fields import Form, Number, Prose, as_validation
from sheets.forms.sheet import counter_field
from sheets.models import PJ, Item

POOL = "pool"


class Receiver(Number):
    """A PJ's ref, or the pool, which is None."""

    def clean(self, value: object) -> Any:
        return None if value == POOL else super().clean(value)


class GiftForm(Form):
    """`item-5` ticks an item. How many is typed in `count-5`, or picked in `pick-5`, or else 1."""

    to = Receiver(1)
    money = counter_field(PJ, "money", required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.ticked = [found[1] for name in data if (found := re.fullmatch(r"item-([0-9]{1,9})", name))]
        for ref in self.ticked:
            for name in (f"count-{ref}", f"pick-{ref}"):
                self.fields[name] = Number(1, Item.counters["quantity"].most, required=False)

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        items = {int(ref): data[f"count-{ref}"] or data[f"pick-{ref}"] or 1 for ref in self.ticked}
        return {"to": data["to"], "items": items, "money": data["money"] or 0}


class LootForm(Form):
    line = Prose(MAX_TEXT)
    to = Receiver(1)

    def clean_line(self) -> str:
        line: str = self.cleaned_data["line"]
        with as_validation():
            read_loot(line)
        return line
