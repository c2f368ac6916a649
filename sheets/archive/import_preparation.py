"""A pack's pages, foes and scenes, added to a campaign. All of them come hidden and unplayed."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from django.utils.translation import gettext as _

from sheets import limits
from sheets.actions.refusals import Refusal
from sheets.actions.write import Write
from sheets.archive import carnet, schema
from sheets.archive.document import Document
from sheets.archive.faults import BadFile
from sheets.archive.markdown.syntax import Names
from sheets.archive.parts import Report, each_record
from sheets.archive.refs import Known, Refs
from sheets.archive.rows import columns
from sheets.models import Adversary, Clock, Page, Picture, Row, Scene, SceneLoot, ScenePage
from sheets.models.carnet import MENTIONS_OF
from sheets.models.mentions import Mentions, mentions_in, name_key, refs_by_name

SECTIONS = [model.section for model in schema.PREPARED]
_LINKS: dict[str, type[Row]] = {"page": Page, "place": Page, "scene": Scene}
_key_of = lru_cache(maxsize=1024)(name_key)


@dataclass(frozen=True)
class _NewPage:
    # Its ref and its mentions are still the file's.
    row: Page
    # For each column of mentions, and each mention in its text, the folded names that it may stand for.
    cited: dict[str, set[tuple[str, ...]]]


@dataclass
class Preparation:
    pages: list[_NewPage] = field(default_factory=list)
    # By the file's ref of its page. Each waits on disk, since there may be hundreds.
    pictures: dict[int, Callable[[], Picture]] = field(default_factory=dict)
    records: dict[type[Row], list[schema.Shape]] = field(default_factory=dict)


def read_preparation(document: Document) -> Preparation:
    refuse_past_the_limits(document.count("pages"), document.count("pictures"))
    preparation, refs = Preparation(), Refs(entries=0)

    def read(model: type[Row], record: schema.Shape) -> None:
        refs.claim(record.ref, Known(model))
        for name, target in _LINKS.items():
            if ref := vars(record).get(name):
                refs.find(name, ref, target)
        if model is Page:
            preparation.pages.append(_read_page(record))
        elif model is Picture:
            preparation.pictures[record.page] = _read_picture(document, record)
        else:
            preparation.records.setdefault(model, []).append(record)

    for model, shape in schema.PREPARED.items():
        each_record(document, model.section, shape, partial(read, model))
    return preparation


def refuse_past_the_limits(pages: int, pictures: int) -> None:
    if pages > limits.PAGES:
        message = _("Cela ferait %(count)d pages, et un Carnet s’arrête à %(most)d. Rien n’a été importé.")
        raise BadFile(message % {"count": pages, "most": limits.PAGES})
    if pictures > limits.PICTURES:
        message = _("Cela ferait %(count)d images, et un Carnet s’arrête à %(most)d. Rien n’a été importé.")
        raise BadFile(message % {"count": pictures, "most": limits.PICTURES})


def _read_page(record: schema.Shape) -> _NewPage:
    """The slow part, which comes before the campaign's lock."""
    page = Page(**columns(record))
    vars(page).update(page.derived())
    cited = {
        column: {tuple(map(_key_of, each.names)) for each in set(mentions_in(getattr(page, text)))}
        for text, column in MENTIONS_OF.items()
    }
    return _NewPage(page, cited)


def _read_picture(document: Document, record: schema.Shape) -> Callable[[], Picture]:
    fitted = carnet.read_picture(record)
    image, thumbnail = document.keep(fitted.image), document.keep(fitted.thumbnail)
    width, height = fitted.width, fitted.height
    return lambda: Picture(image=image(), thumbnail=thumbnail(), width=width, height=height)


def add_preparation(write: Write, preparation: Preparation, report: Report, *, keep_both: bool) -> None:
    """A page whose name is taken is left out or, with `keep_both`, gets a number."""
    pages = _add_pages(write, preparation, report, keep_both=keep_both)
    scenes = _add_scenes(write, preparation.records.get(Scene, []), pages, report)
    for model in (Adversary, Clock, ScenePage, SceneLoot):
        records = preparation.records.get(model, [])
        # What belongs to a scene that was left out is left out with it.
        kept = [record for record in records if record.scene is None or record.scene in scenes]
        rows = [model(**_fresh(record, scenes, pages)) for record in kept]
        _add_staged(write, model, rows, report)


def _add_pages(write: Write, preparation: Preparation, report: Report, *, keep_both: bool) -> dict[int, int]:
    """Gives the primary key of each page in this campaign, by its ref in the file."""
    if not preparation.pages:
        return {}
    known = Page.objects.refs_by_key(write.seat)
    names = Names({*known, *(each.row.key for each in preparation.pages)})
    refs: dict[int, int] = {}
    added: dict[int, _NewPage] = {}
    for each in preparation.pages:
        page = each.row
        if page.key in known and keep_both:
            page.name = names.take(page.name)
            vars(page).update(page.derived())
        if report.count(page.name, new=page.key not in known):
            added[page.ref] = each
            refs[page.ref] = write.campaign.last_ref + len(added)
        else:
            refs[page.ref] = known[page.key]
    pictures = {ref: picture for ref, picture in preparation.pictures.items() if ref in added}
    if added:
        refuse_past_the_limits(
            write.query(Page).filter(present=True).count() + len(added),
            write.query(Picture).count() + len(pictures),
        )

    known |= {each.row.key: refs[ref] for ref, each in reversed(added.items())}
    for each in added.values():
        for column, cited in each.cited.items():
            named = {name: refs.get(ref) for name, ref in refs_by_name(getattr(each.row, column)).items()}
            setattr(each.row, column, _bound(cited, named, known))
        write.grow(each.row.size)
    if added and write.campaign.size > limits.BYTES:
        message = _("Avec ces textes, la campagne dépasserait %(most)d Mo. Rien n’a été importé.")
        raise Refusal(message % {"most": limits.BYTES // 10**6})
    write.add_all([each.row for each in added.values()])
    for ref, read in pictures.items():
        picture = read()
        picture.page = added[ref].row
        write.add_all([picture])
        # The write keeps its rows until it ends.
        del picture.image, picture.thumbnail
    pks = dict(write.query(Page).filter(present=True).values_list("ref", "pk"))
    return {in_file: pks[ref] for in_file, ref in refs.items()}


def _bound(
    cited: set[tuple[str, ...]], named: Mapping[str, int | None], known: Mapping[str, int]
) -> Mentions:
    """A name stands for the page that the file says, or else for the page of that name."""
    bound: Mentions = {}
    keys = (next((key for key in names if named.get(key) or key in known), "") for names in cited)
    for key in sorted(set(keys) - {""}):
        bound.setdefault(str(named.get(key) or known[key]), []).append(key)
    return bound


def _add_scenes(
    write: Write, records: list[schema.Shape], pages: Mapping[int, int], report: Report
) -> dict[int, Scene]:
    taken = {name_key(scene.name) for scene in write.find(Scene, present=1)}
    scenes = {
        record.ref: Scene(**columns(record, "place"), place_id=pages.get(record.place))
        for record in records
        if report.count(record.name, new=name_key(record.name) not in taken)
    }
    write.add_all(list(scenes.values()))
    return scenes


def _fresh(record: schema.Shape, scenes: Mapping[int, Scene], pages: Mapping[int, int]) -> dict[str, Any]:
    values = columns(record, "page") | {"scene": scenes.get(record.scene)}
    if "page" in vars(record):
        values["page_id"] = pages[record.page]
    if "pv_max" in values:
        values["pv"] = record.pv_max
    if values.get("bestiary"):
        values |= {"scene": None, "enters": False, "group": 0, "rank": 0}
    return values


def _add_staged(write: Write, model: type[Row], rows: list[Any], report: Report) -> None:
    """One that belongs to no scene is left out if the campaign has the same."""
    there = set(map(_identity, write.find(model, present=1, scene=None))) if rows else set()
    added = [row for row in rows if row.scene or _identity(row) not in there]
    for name, new in dict.fromkeys(_named_outside_scenes(rows, there)):
        report.count(name, new=new)
    groups: dict[tuple[object, ...], int] = {}
    for ref, row in enumerate(added, write.campaign.last_ref + 1):
        if isinstance(row, Adversary) and row.group:
            row.group = groups.setdefault((row.group, row.scene_id, row.name), ref)
    write.add_all(added)


def _identity(row: Any) -> tuple[object, ...]:
    if isinstance(row, ScenePage):
        return (row.page_id,)
    return name_key(_name_of(row)), getattr(row, "bestiary", False)


def _name_of(row: Adversary | Clock | SceneLoot) -> str:
    return row.line if isinstance(row, SceneLoot) else row.name


def _named_outside_scenes(rows: list[Any], there: set[tuple[object, ...]]) -> Iterator[tuple[str, bool]]:
    for row in rows:
        if not (row.scene or isinstance(row, ScenePage)):
            yield _name_of(row), _identity(row) not in there
