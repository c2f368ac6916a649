"""Where faces come from: the operating system's randomness, or dice rolled on a real table."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from django.utils.translation import gettext as _

from rules.dice import check_faces
from rules.house import HouseRules
from sheets.actions.refusals import Refusal

_script: ContextVar[Iterator[int] | None] = ContextVar("script", default=None)


def face(sides: int) -> int:
    script = _script.get()
    return next(script) if script else secrets.randbelow(sides) + 1


def throw(sides: Sequence[int], real: Sequence[int] | None, house: HouseRules) -> tuple[int, ...]:
    if real is None or not sides:
        return tuple(face(each) for each in sides)
    if not house.real_dice:
        raise Refusal(_("Cette table ne joue pas avec de vrais dés."))
    check_faces(sides, real)
    return tuple(real)


@contextmanager
def scripted(faces: Iterable[int]) -> Iterator[None]:
    """Make this thread's dice fall as told, for a story that is written in advance."""
    token = _script.set(iter(faces))
    try:
        yield
    finally:
        _script.reset(token)
