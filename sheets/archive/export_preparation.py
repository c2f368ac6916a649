"""What the MC has prepared, as a pack's records. They hold nothing of what was played."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from django.db.models import Q, QuerySet

from sheets.archive import schema
from sheets.archive.carnet import picture_records
from sheets.models import Adversary, Campaign, Card, Clock, Page, Row, Scene, SceneLoot, ScenePage
from sheets.models.facts import SceneChange

Data = dict[str, Any]

_TICKED = re.compile(r"(?m)^([ \t>]*(?:[-*+]|\d+[.)]) +)\[[xX]\]")


def preparation_sections(campaign: Campaign, parts: Collection[str]) -> dict[str, Iterable[Data]]:
    """`parts` may hold "pages", "bestiary" and "scenes". Scenes come with the foes and clocks of no scene."""
    sections: dict[str, Iterable[Data]] = {}
    pages = Page.objects.filter(campaign=campaign, present=True, author=None)
    refs = set(pages.values_list("ref", flat=True)) if "pages" in parts else set()
    if "pages" in parts:
        sections["pages"] = (_page(record, refs) for record in _records(pages))
        sections["pictures"] = picture_records(campaign, page__in=pages)

    foes = Adversary.objects.filter(campaign=campaign, present=1)
    adversaries = list(_records(foes.filter(bestiary=True))) if "bestiary" in parts else []
    if "scenes" in parts:
        standing = Q(campaign=campaign, present=1) & (Q(scene=None) | Q(scene__present=1))
        entered = _entered(campaign)
        scenes = _records(Scene.objects.filter(campaign=campaign, present=1))
        sections["scenes"] = (
            each | {"place": each["place"] if each["place"] in refs else None} for each in scenes
        )
        sections["scene_pages"] = (
            each for each in _records(ScenePage.objects.filter(standing)) if each["page"] in refs
        )
        sections["scene_loot"] = _records(SceneLoot.objects.filter(standing))
        sections["clocks"] = _entering_again(Clock.objects.filter(standing), entered)
        adversaries += _entering_again(foes.filter(standing, bestiary=False), entered)
    return sections | ({"adversaries": adversaries} if adversaries else {})


def _records(rows: QuerySet[Any]) -> Iterator[Data]:
    model: type[Row] = rows.model
    names = list(schema.PREPARED[model].model_fields)
    columns = [f"{name}__ref" if model._meta.get_field(name).is_relation else name for name in names]
    for values in rows.values_list(*columns).iterator(100):
        yield dict(zip(names, values, strict=True))


def _page(record: Data, carried: Collection[int]) -> Data:
    for text in ("text", "secret"):
        record[text] = _TICKED.sub(r"\1[ ]", record[text])
    for mentions in ("mentions", "secret_mentions"):
        record[mentions] = {ref: names for ref, names in record[mentions].items() if int(ref) in carried}
    return record


def _entered(campaign: Campaign) -> set[int]:
    """The refs of what was revealed as its scene came on, with the rest of their groups."""
    cards = Card.objects.filter(campaign=campaign, kind=SceneChange.kind, undone=False)
    refs = {ref for card in cards.iterator() for ref in card.facts_of(SceneChange).entered}
    groups = dict(Adversary.objects.filter(campaign=campaign, group__gt=0).values_list("ref", "group"))
    entered_groups = {groups[ref] for ref in refs if ref in groups}
    return refs | {ref for ref, group in groups.items() if group in entered_groups}


def _entering_again(rows: QuerySet[Any], entered: Collection[int]) -> Iterator[Data]:
    for record in _records(rows):
        yield record | {"enters": bool(record["scene"]) and (record["enters"] or record["ref"] in entered)}
