"""The files of format 1, and short ways in and out. Those files never change: see docs/archive.md."""

import io
import json
from pathlib import Path

import pytest
from django.apps import apps

from sheets.archive.document import open_archive
from sheets.archive.export import export_campaign
from sheets.archive.faults import BadFile
from sheets.archive.import_campaign import importing
from sheets.archive.import_parts import import_part
from sheets.limits import CAMPAIGN_FILE
from sheets.models import PJ, Campaign, Card, Row

FORMAT_1 = Path(__file__).parent / "format-1"
ABSENT = object()


def raw(name="campaign"):
    return (FORMAT_1 / f"{name}.json").read_bytes()


def sample(name="campaign"):
    return json.loads(raw(name))


def opened(content):
    data = content if isinstance(content, bytes) else json.dumps(content, indent=1).encode()
    return open_archive(io.BytesIO(data), most_bytes=CAMPAIGN_FILE)


def bring(content, device=None, key=None):
    with opened(content) as document:
        *_progress, seat = importing(document, device, key)
        return seat


def add(seat, content, key=None):
    with opened(content) as document:
        return import_part(seat, key, document)


def written(export, *arguments):
    out = io.BytesIO()
    export(*arguments, out)
    return out.getvalue()


def _fields(node, parent=""):
    """Each key of a file, with the key that holds it."""
    if isinstance(node, list):
        for each in node:
            yield from _fields(each, parent)
    elif isinstance(node, dict):
        for key, value in node.items():
            yield parent, key
            yield from _fields(value, key)


def census():
    return {model: model.objects.count() for model in apps.get_app_config("sheets").get_models()}


def add_what_the_sample_lacks(before):
    """Give the latest campaign a row of each model that has gained none since the census `before`."""
    for ref, (model, count) in enumerate(census().items(), 10**6):
        if count == before[model]:
            links = [each for each in model._meta.fields if each.is_relation and not each.null]
            values = {each.name: each.related_model.objects.latest("pk") for each in links}
            model.objects.create(**values, **({"ref": ref} if issubclass(model, Row) else {}))


def exported(seat, export=export_campaign, *arguments):
    """Without the sections and fields that came after the samples, while they hold nothing."""
    data = json.loads(written(export, seat, *arguments))
    released = {field for file in FORMAT_1.glob("*.json") for field in _fields(sample(file.stem))}

    def pruned(node, parent=""):
        if parent == "applied":
            # Its keys are counters, not fields.
            return node
        if isinstance(node, list):
            return [pruned(each, parent) for each in node]
        if isinstance(node, dict):
            return {
                key: pruned(value, key) for key, value in node.items() if value or (parent, key) in released
            }
        return node

    # An import gives a page to each note of a sample. tests/archive/test_carnet.py looks at those.
    of_notes = {card.pop("page", None) for card in data.get("cards", []) if card["kind"] == "note"}
    data["pages"] = [page for page in data.get("pages", []) if page["ref"] not in of_notes]
    # An import hands out the colours that a sample lacks.
    for pj in [*data.get("pjs", []), *([data["pj"]] if "pj" in data else [])]:
        del pj["colour"]
    return pruned(
        {name: section for name, section in data.items() if section or name in sample(data["kind"])}
    )


def as_much_as(old, new):
    """`new` without the fields that `old` lacks, which a later release may have added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_much_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_much_as, old, new))
    return new


def spaced(text):
    return str(text).replace("\u00a0", " ").replace("\u202f", " ")


def refusal(content):
    campaigns = Campaign.objects.count()
    with pytest.raises(BadFile) as caught:
        bring(content)
    assert Campaign.objects.count() == campaigns
    return spaced(caught.value)


def put(data, path, value):
    """Set or, with ABSENT, remove the value at a path of keys and indexes."""
    *steps, last = path
    holder = data
    for step in steps:
        holder = holder[step]
    if value is ABSENT:
        del holder[last]
    else:
        holder[last] = value
    return data


class Table:
    """An imported campaign, read afresh at each look."""

    def __init__(self, mc):
        self.mc = mc

    def pj(self, name):
        return PJ.objects.get(campaign=self.mc.campaign_id, name=name)

    def seat(self, name):
        return self.mc.campaign.seat_set.get(name=name)

    def card(self, **filters):
        return Card.objects.filter(campaign=self.mc.campaign_id, **filters).last()
