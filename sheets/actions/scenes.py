"""Preparing a scene, and bringing it on."""

from dataclasses import asdict

from django.utils.translation import gettext as _

from rules.adversaries import AdversaryLine
from rules.groups import kind_of
from rules.scenes import PageLine, SceneLines
from sheets import limits
from sheets.actions.carnet.cards import cards_of
from sheets.actions.carnet.filings import copy_to_filings
from sheets.actions.carnet.pages import page_named
from sheets.actions.carnet.showing import make_known
from sheets.actions.carnet.writing import write_text
from sheets.actions.foes import put_foes, scene_at, set_for_group
from sheets.actions.gifts import hand_out
from sheets.actions.journal import mc_action
from sheets.actions.ledger import settle
from sheets.actions.refusals import Refusal, refuse_because_of, too_long
from sheets.actions.reveals import Revealable, set_revealed, with_its_group
from sheets.actions.summary_names import unname
from sheets.actions.write import Write
from sheets.models import Adversary, Audience, Card, Clock, Page, PageKind, Scene, SceneLoot, ScenePage, stage
from sheets.models.counters import Counter
from sheets.models.facts import SceneChange


@mc_action
def add_scene(write: Write, *, name: str) -> None:
    write.add(Scene(name=name))


@mc_action
def add_to_scene(write: Write, *, lines: SceneLines, scene: int | None = None) -> None:
    """`scene` is as `scene_at` reads it."""
    where = scene_at(write, scene)
    named = [line for line in lines.foes if _names_a_pnj(write, line)]
    put_foes(write, [line for line in lines.foes if line not in named], where)
    for page in (*lines.pages, *(PageLine(line.name) for line in named)):
        _put_page(write, page, where)
    for clock in lines.clocks:
        write.add(Clock(**asdict(clock), scene=where))
    for loot in lines.loot:
        write.add(SceneLoot(line=loot, scene=where))


def _names_a_pnj(write: Write, line: AdversaryLine) -> bool:
    """Whether the line is only the name of one of the Carnet's PNJs, and of no foe of the bestiary."""
    if line != AdversaryLine(line.name):
        return False
    kept = {kind_of(each.name) for each in stage.bestiary(write.table)}
    pages = Page.objects.called(line.name, write.seat).filter(kind=PageKind.PNJ)
    return kind_of(line.name) not in kept and pages.exists()


def _put_page(write: Write, line: PageLine, scene: Scene | None) -> None:
    page = page_named(write, line.name, kind=PageKind.LIEU if line.is_place else PageKind.PNJ)
    if line.notes and line.notes not in page.secret:
        secret = f"{page.secret}\n\n{line.notes}".strip()
        if len(secret) > limits.PROSE:
            raise Refusal(too_long(secret, limits.PROSE), field="lines")
        write_text(write, page, "secret", secret)
    if scene and line.is_place:
        write.set(scene, place=page)
    elif all(link.page_id != page.pk for link in stage.in_scene(write.table, ScenePage, scene)):
        write.add(ScenePage(page=page, scene=scene))


@mc_action
def clear_place(write: Write, *, scene: int) -> None:
    write.set(write.get(Scene, scene), place=None)


@mc_action
def move_to_scene(write: Write, *, model: type[Revealable], ref: int, scene: int | None = None) -> None:
    row: Revealable = write.get(model, ref)
    where = scene_at(write, scene)
    if isinstance(row, Clock):
        write.set(row, scene=where)
    elif not row.bestiary:
        set_for_group(write, row, scene=where)
    if stage.is_on_stage(write.table, row):
        for each in with_its_group(write, row):
            write.set(each, enters=False)


@mc_action
def bring_on(write: Write, *, scene: int) -> None:
    """With 0, the table goes back to having no scene."""
    coming, leaving = scene_at(write, scene), stage.current_scene(write.table)
    if coming is leaving:
        return
    previous = leaving.ref if leaving else 0
    _make_current(write, coming)
    if coming is None:
        write.new_card(SceneChange(previous=previous), audience=Audience.MC)
        return
    rows: list[Revealable] = [
        *stage.foe_rows(write.table, coming),
        *stage.in_scene(write.table, Clock, coming),
    ]
    entering = [row for row in rows if row.enters]
    place = stage.place_of(write.table, coming)
    told = place if place and not place.revealed else None
    entered = tuple(row.ref for row in entering)
    write.new_card(
        SceneChange(scene, coming.name, previous, not coming.played, entered, told.ref if told else 0)
    )
    write.set(coming, played=True)
    if told:
        make_known(write, told)
    for row in entering:
        set_revealed(write, row, revealed=True)


def take_back_scene(write: Write, card: Card) -> None:
    """The previous scene comes back, and players lose what this one had told them."""
    facts = card.facts_of(SceneChange)
    later = write.query(Card).filter(kind=SceneChange.kind, ref__gt=card.ref, undone=False)
    refuse_because_of(write.seat, list(later.order_by("-ref")))
    write.set(card, audience=Audience.MC)
    unname(write, [card])
    _make_current(write, next(iter(write.find(Scene, ref=facts.previous)), None))
    for scene in write.find(Scene, ref=facts.scene):
        write.set(scene, played=not facts.first_time)
    refs = facts.entered
    rows: list[Revealable] = [*write.find(Adversary, ref__in=refs), *write.find(Clock, ref__in=refs)]
    for row in rows:
        set_revealed(write, row, revealed=False)
        # It is off the stage again, so this only has it enter next time.
        if not stage.is_on_stage(write.table, row):
            set_revealed(write, row, revealed=True)
    for page in write.find(Page, ref=facts.told_place):
        if not any(each.shown for each in cards_of(write, page)):
            write.set(page, revealed=False)
            copy_to_filings(write, page)


def _make_current(write: Write, scene: Scene | None) -> None:
    for other in write.find(Scene, current=True):
        write.set(other, current=False)
    if scene:
        write.set(scene, current=True)


@mc_action
def give_scene_loot(write: Write, *, loot: int, to: int | None = None) -> None:
    row = write.get(SceneLoot, loot)
    if row.given or not row.present:
        raise Refusal(_("Ce butin n’est plus à donner."))
    card = hand_out(write, row.line, to)
    wanted = {counter: applied.wanted for counter, applied in card.moved.items()}
    settle(write, card, {**wanted, Counter.of(row, "given"): 1})
