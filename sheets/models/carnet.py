"""The Carnet: a campaign's people, places and clues."""

from collections.abc import Collection, Iterator
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from rules.text import fold
from sheets import limits
from sheets.models.campaign import Row
from sheets.models.card import Card
from sheets.models.mentions import (
    Mentions,
    excerpt,
    name_key,
    note_name,
    without_aliases_of,
    without_mentions,
)
from sheets.models.pj import PJ
from sheets.models.seat import Seat
from sheets.models.topics import Topic

_ROW_BYTES = 400
# By text, the column that holds its mentions.
MENTIONS_OF = {"text": "mentions", "secret": "secret_mentions"}


class PageKind(models.TextChoices):
    PNJ = "pnj", _("PNJ")
    LIEU = "lieu", _("Lieu")
    FACTION = "faction", _("Faction")
    INDICE = "indice", _("Indice")
    NOTE = "note", _("Note")


class PageQuerySet(models.QuerySet["Page"]):
    def visible_to(self, seat: Seat) -> "PageQuerySet":
        pages = self.filter(campaign_id=seat.campaign_id, present=True)
        known = Q(revealed=True) | Q(author=seat) | Q(readers__has_key=str(seat.ref))
        return pages if seat.is_mc else pages.filter(known)

    def removed_by(self, seat: Seat) -> "PageQuerySet":
        """Those that this seat may bring back."""
        pages = self.filter(campaign_id=seat.campaign_id, present=False)
        return pages if seat.is_mc else pages.filter(author=seat)

    def nameable_by(self, seat: Seat) -> "PageQuerySet":
        """Those that a typed name may stand for. Among namesakes, the first one wins."""
        pages = self.visible_to(seat).order_by(models.F("author").asc(nulls_first=True), "ref")
        return pages.filter(Q(author=None) | Q(revealed=True)) if seat.is_mc else pages

    def called(self, name: str, seat: Seat) -> "PageQuerySet":
        return self.nameable_by(seat).filter(key=name_key(name))

    def refs_by_key(self, seat: Seat) -> dict[str, int]:
        """The page that each folded name stands for."""
        return dict(self.nameable_by(seat).reverse().values_list("key", "ref"))

    def saying(self, words: Collection[str], seat: Seat) -> "PageQuerySet":
        """Those that hold every folded word, in what this seat may read of them."""
        pages = self
        rolls = Card.objects.visible_to(seat).standing().filter(page__isnull=False, revision__isnull=False)
        for word in words:
            learned = rolls.filter(Q(search_fr__contains=word) | Q(search_en__contains=word))
            theories = Theory.objects.filter(campaign=seat.campaign_id, present=True, search__contains=word)
            found = Q(search__contains=word) | Q(pk__in=theories.values("page"))
            filed = learned.order_by().values_list("stored_facts__filed", flat=True).distinct()
            found |= Q(ref__in={int(ref) for filings in filed for ref in filings or ()})
            pages = pages.filter(found | Q(secret_search__contains=word) if seat.is_mc else found)
        return pages

    def brief(self) -> "PageQuerySet":
        """Without their long texts, for a list."""
        return self.defer("text", "secret", "search", "secret_search", "secret_mentions")


class Page(Row):
    kind = models.CharField(max_length=8, choices=PageKind, default=PageKind.NOTE)
    name = models.CharField(max_length=limits.NAME)
    # For those who know the page, then for the MC alone. Each has its `mentions.Mentions`.
    text = models.TextField(max_length=limits.PROSE, blank=True)
    mentions = models.JSONField(default=dict)
    secret = models.TextField(max_length=limits.PROSE, blank=True)
    secret_mentions = models.JSONField(default=dict)
    # The player whose page it is. Without one, it is the MC's.
    author = models.ForeignKey(Seat, on_delete=models.CASCADE, null=True, related_name="+")
    # The whole table knows it. Otherwise only `readers` do: by seat ref, the game session they learned it in.
    revealed = models.BooleanField(default=False)
    readers = models.JSONField(default=dict)
    present = models.BooleanField(default=True)

    # See `derived`.
    key = models.TextField(blank=True)
    summary = models.TextField(blank=True)
    search = models.TextField(blank=True)
    secret_search = models.TextField(blank=True)

    topic = Topic.CARNET
    texts = ("name", "text", "secret")
    section = "pages"
    unexported = ("key", "summary", "search", "secret_search")

    objects = PageQuerySet.as_manager()

    class Meta(Row.Meta):
        # With `present`, which SQLite would otherwise reach by reading through each page's texts.
        indexes = [models.Index(fields=["campaign", "key", "present"], name="page_key")]

    def topics(self, changed: Collection[str]) -> Iterator[Topic]:
        yield Topic.CARNET
        known = self.revealed or self.readers or self.author_id or {"revealed", "readers"} & set(changed)
        if known and not set(changed) <= {"secret", "secret_mentions", "secret_search"}:
            yield Topic.KNOWN_PAGES
        if known and {"name", "kind", "revealed", "readers", "present"} & set(changed):
            yield Topic.SUBJECTS

    def derived(self) -> dict[str, Any]:
        """The columns that exist only for lists and searches. See `card_index.VERSION`."""
        return {
            "key": name_key(self.name),
            "summary": excerpt(self.text),
            "search": fold(f"{self.name} {without_mentions(self.text)}"),
            "secret_search": fold(without_mentions(self.secret)),
        }

    @property
    def size(self) -> int:
        """See `limits.BYTES`."""
        return _size(self.name, self.text, self.secret, self.mentions, self.secret_mentions)

    @property
    def is_named_by_its_text(self) -> bool:
        return self.kind == PageKind.NOTE and bool(self.text) and self.name == note_name(self.text)

    def picture_ref(self) -> int:
        """0 if it has no picture."""
        return self.pictures.values_list("ref", flat=True).first() or 0

    def visible_to(self, seat: Seat) -> bool:
        return self.present and (self.owned_by(seat) or self.revealed or str(seat.ref) in self.readers)

    def source_for(self, seat: Seat) -> str:
        return source_for(seat, self.text, self.mentions)

    def owned_by(self, seat: Seat) -> bool:
        """Whether this seat may rename it, show it, take it back and remove it."""
        return seat.is_mc or self.author_id == seat.pk

    def writable_by(self, seat: Seat, field: str = "text") -> bool:
        """The text of a player's page is open to all with whom they share it."""
        if not self.visible_to(seat):
            return False
        if field == "secret":
            return seat.is_mc
        return self.owned_by(seat) or (field == "text" and self.author_id is not None)


class Theory(Row):
    """What one player thinks of a page. Whoever knows the page reads it."""

    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="theories")
    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="+")
    # Whom that seat was playing, whose name signs it.
    pj = models.ForeignKey(PJ, on_delete=models.CASCADE, null=True, related_name="+")
    session = models.PositiveIntegerField(default=1)
    text = models.TextField(max_length=limits.ANSWER)
    mentions = models.JSONField(default=dict)
    present = models.BooleanField(default=True)
    search = models.TextField(blank=True)

    texts = ("text",)
    section = "theories"
    unexported = ("search",)
    limit = limits.THEORIES

    def topics(self, changed: Collection[str]) -> Iterator[Topic]:
        return self.page.topics(["text"])

    def derived(self) -> dict[str, Any]:
        return {"search": fold(without_mentions(self.text))}

    @property
    def size(self) -> int:
        return _size(self.text, self.mentions)

    def writable_by(self, seat: Seat, field: str = "text") -> bool:
        return self.seat_id == seat.pk and self.page.visible_to(seat)


class Picture(Row):
    """A page's picture, as WebP. It never changes: another one takes its place, under another ref."""

    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="pictures")
    width = models.PositiveSmallIntegerField(default=1)
    height = models.PositiveSmallIntegerField(default=1)
    # The largest comes last, so that SQLite reads the others without going through it.
    thumbnail = models.BinaryField()
    image = models.BinaryField()

    section = "pictures"
    unexported = ("width", "height")
    limit = limits.PICTURES

    def topics(self, changed: Collection[str]) -> Iterator[Topic]:
        return self.page.topics(["text"])


def source_for(seat: Seat, text: str, mentions: Mentions) -> str:
    """A shared text as this writer edits it. An alias stands alone if its page is hidden from them."""
    if seat.is_mc or not mentions:
        return text
    cited = Page.objects.visible_to(seat).filter(ref__in=list(map(int, mentions)))
    known = set(cited.values_list("ref", flat=True))
    hidden = {name for ref, names in mentions.items() if int(ref) not in known for name in names}
    return without_aliases_of(hidden, text)


def _size(*values: object) -> int:
    return _ROW_BYTES + sum(len(str(value).encode()) for value in values if value)
