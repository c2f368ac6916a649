"""A summary that was started from the draft lists what was revealed or shown. What is hidden leaves it."""

import re
from collections.abc import Collection

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from rules.text import fold
from sheets.actions.quotes import drafted, rewrite_summary
from sheets.actions.write import Write
from sheets.models import Audience, Card, Chapter
from sheets.models.facts import Event, SceneChange, Shown
from sheets.models.moments import counted, list_sentences, listed
from sheets.models.recap import as_markdown, as_words


def unname(write: Write, hidden: Collection[Card]) -> None:
    """Call it once the table has lost these cards. The MC is told if a writer's own words keep a name."""
    for chapter in write.find(Chapter, session__in={card.session for card in hidden}):
        cards = _naming_cards(write, chapter.session)
        public = [_name(card) for card in cards if card.shown and not card.undone]
        known, summary = {_name(card) for card in cards}, chapter.summary
        gone = {_name(card) for card in hidden if card.session == chapter.session} - {""}
        for language, _label in settings.LANGUAGES:
            with translation.override(language):
                for sentence in list_sentences():
                    summary = _relisted(summary, sentence, known, gone, public)
                summary = _without_own_lines(summary, gone - set(public))
        rewrite_summary(write, chapter, summary)
        for name in sorted(gone):
            if _says(as_words(chapter.plain_summary), name) and not _says("\n".join(public), name):
                write.new_card(Event("still-named", name), audience=Audience.MC)


def _naming_cards(write: Write, session: int) -> list[Card]:
    cards = write.find(Card, session=session, kind__in=[Event.kind, Shown.kind, SceneChange.kind])
    return [card for card in cards if _name(card)]


def _name(card: Card) -> str:
    facts = card.facts
    if isinstance(facts, Shown | SceneChange) or (isinstance(facts, Event) and facts.what == "revealed"):
        return " ".join(facts.name.split())
    return ""


def _says(text: str, name: str) -> bool:
    """Even in the plural, or without its number."""
    return bool(re.search(rf"(?<!\w){re.escape(fold(counted(name)[0]))}[sx]?(?!\w)", fold(text)))


def _without_own_lines(summary: str, names: set[str]) -> str:
    """A scene's heading, and a pinned card among the facts."""
    for name in names:
        words, pinned = drafted(name), drafted(_("Le MC montre : %(name)s.") % {"name": name})
        summary = re.sub(rf"(?m)^(?:\*\*{words}\*\*|- {words}|- {pinned})$\n?", "", summary)
    return summary


def _relisted(summary: str, sentence: str, known: set[str], gone: set[str], public: list[str]) -> str:
    """A line that holds anything but `known` names was reworded, and is its writer's own."""
    start, end = as_markdown(sentence % {"name": "\0", "names": "\0"}).split("\0")

    def without_them(line: re.Match[str]) -> str:
        names = _names_in(as_words(line[1]), known)
        kept = [each for name in names if (each := _left_of(name, gone, public))]
        if kept == names:
            return line[0]
        return f"- {as_markdown(start + listed(kept) + end)}{line[2]}" if kept else ""

    return re.sub(rf"(?m)^- {re.escape(start)}(.+){re.escape(end)}$(\n?)", without_them, summary)


def _names_in(words: str, known: set[str]) -> list[str]:
    """Empty unless it is a list of `known` names, which may themselves hold a comma or an « et »."""
    spellings = sorted({*known, *(counted(name)[0] for name in known)}, key=len, reverse=True)
    entry = re.compile(rf"((?:{'|'.join(map(re.escape, spellings))})(?: ×\d+)?)(?:, | {_('et')} |$)")
    return [] if entry.sub("", words) else entry.findall(words)


def _left_of(entry: str, gone: set[str], public: list[str]) -> str:
    """« Sbire ×6 » counts only the namesakes that the table still knows."""
    name, count = counted(entry)
    if entry in public or name not in {counted(each)[0] for each in gone}:
        return entry
    if count == 1 and entry in gone:
        return ""
    left = min(count, sum(number for each, number in map(counted, public) if each == name))
    if left == count:
        return entry
    return f"{name} ×{left}" if left > 1 else name if left else ""
