"""Each game session's title and summary, and the date of the next game."""

from datetime import datetime

from django.utils.translation import gettext as _

from sheets import limits
from sheets.actions.carnet.writing import bind
from sheets.actions.journal import action, mc_action
from sheets.actions.refusals import Conflict, NotYours, Refusal, too_long
from sheets.actions.write import Write
from sheets.models import Audience, Chapter, Seat
from sheets.models.chapter import chapter_of
from sheets.models.facts import Event
from sheets.models.tokens import version_of

_LONGEST = {"title": limits.NAME, "summary": limits.PROSE}


@action
def write_chapter(write: Write, *, session: int, field: str, value: str, seen: str) -> None:
    """`field` is `title` or `summary`, and `seen` the version that its writer started from."""
    chapter = _chapter(write, session)
    if field not in _LONGEST or not chapter.writable_by(write.seat):
        raise NotYours
    if field == "title":
        value = " ".join(value.split())
    if len(value) > _LONGEST[field]:
        raise Refusal(too_long(value, _LONGEST[field]), field="value")
    stored = getattr(chapter, field)
    current = chapter.source_for(write.seat) if field == "summary" else stored
    if value in (current, stored):
        return
    if seen not in (version_of(current), version_of(stored)):
        raise Conflict(current)
    values: dict[str, object] = {field: value}
    if field == "summary":
        values["mentions"] = bind(write, value, chapter.mentions, create=False)
    write.rewrite(_stored(write, chapter), **values)


@mc_action
def name_scribe(write: Write, *, session: int, scribe: int | None) -> None:
    chapter, seat = _chapter(write, session), write.get(Seat, scribe) if scribe else None
    if seat and seat.removed:
        raise Refusal(_("Cette personne a quitté la table."), field="scribe")
    if seat and seat.pk != chapter.scribe_id:
        write.new_card(Event("scribe", str(session)), audience=Audience.SEAT, recipient=seat)
    if seat or chapter.scribe_id:
        write.set(_stored(write, chapter), scribe=seat)


@mc_action
def set_next_game(write: Write, *, when: datetime | None) -> None:
    if when and when < write.now:
        raise Refusal(_("Cette date est déjà passée."), field="when")
    write.set(write.campaign, next_game=when)


def _chapter(write: Write, session: int) -> Chapter:
    """Someone may still be typing in the game session that an undone Fin de session has just taken away."""
    if not 1 <= session <= write.campaign.counters["session"].most:
        raise NotYours
    chapter = chapter_of(write.campaign, session)
    if not chapter.pk and session > write.campaign.session + 1:
        raise NotYours
    return chapter


def _stored(write: Write, chapter: Chapter) -> Chapter:
    return write.adopt(chapter) if chapter.pk else write.add(chapter)
