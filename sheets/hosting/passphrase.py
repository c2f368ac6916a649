"""The host may keep the making of campaigns to people who know a passphrase."""

import unicodedata

from django.conf import settings
from django.utils.crypto import constant_time_compare


def required() -> bool:
    return bool(settings.PASSPHRASE)


def accepts(text: str) -> bool:
    return not required() or constant_time_compare(_as_meant(text), _as_meant(settings.PASSPHRASE))


def _as_meant(text: str) -> bytes:
    """A phone adds capitals, final spaces and curly apostrophes of its own."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return " ".join(plain.split()).encode(errors="replace")
