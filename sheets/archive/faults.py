"""Why a file is refused: the place, then the cause."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.functional import Promise
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from pydantic import ValidationError

from rules.errors import RulesError
from sheets.actions.refusals import Refusal


class BadFile(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(message, field="file")


class Wrong(Exception):
    """A fault at a path that is relative to the record being read."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(cause)
        self.path = path
        self.cause = cause


def require(condition: object, path: str, cause: Promise | str) -> None:
    if not condition:
        raise Wrong(path, str(cause))


@contextmanager
def inside(path: str) -> Iterator[None]:
    """Whatever is found wrong within is at or under `path`."""
    try:
        yield
    except Wrong as wrong:
        raise Wrong(_join(path, wrong.path), wrong.cause) from None
    except RulesError as error:
        raise Wrong(path, _say(error)) from None
    except ValidationError as error:
        raise _first_fault(path, error) from None


def printable(text: object) -> str:
    """A name taken from the file, made fit for a message."""
    return "".join(letter if letter.isprintable() else "?" for letter in str(text)[:40])


def _join(*parts: str) -> str:
    return ".".join(filter(None, parts))


def _say(error: RulesError) -> str:
    return error.text.get(get_language() or "fr").encode(errors="replace").decode().rstrip(".")


def _first_fault(path: str, error: ValidationError) -> Wrong:
    fault = error.errors(include_url=False, include_input=False)[0]
    # Lists count from 1, as they do in the refusals of `rules`.
    steps = [
        str(step + 1) if isinstance(step, int) else printable(step)
        for step in fault["loc"]
        if step != "[key]"
    ]
    context = fault.get("ctx", {})
    if isinstance(reason := context.get("error"), RulesError):
        return Wrong(_join(path, *steps), _say(reason))
    if fault["type"] == "literal_error":
        context = {"expected": context["expected"].replace("'", "").replace(" or ", ", ")}
    return Wrong(_join(path, *steps), _cause(fault["type"]) % context)


def _cause(kind: str) -> str:
    if kind.startswith(("datetime", "timezone")) or kind in ("greater_than", "less_than"):
        return _("il faut une date comme 2026-03-14T20:30:00Z")
    causes = {
        "missing": _("ce champ manque"),
        "extra_forbidden": _("ce champ est inconnu"),
        "int_type": _("il faut un nombre entier, sans guillemets"),
        "string_type": _("il faut un texte entre guillemets"),
        "bool_type": _("il faut true ou false"),
        "list_type": _("il faut une liste entre crochets"),
        "dict_type": _("il faut un objet entre accolades"),
        "model_type": _("il faut un objet entre accolades"),
        "literal_error": _("les valeurs permises sont %(expected)s"),
        "greater_than_equal": _("le minimum est %(ge)s"),
        "less_than_equal": _("le maximum est %(le)s"),
        "string_too_long": _("%(max_length)s caractères au plus"),
        "string_pattern_mismatch": _("ce texte ne peut pas être vide"),
        "too_long": _("%(max_length)s éléments au plus"),
        "too_short": _("longueur minimale : %(min_length)s"),
    }
    return causes.get(kind, _("cette valeur est illisible"))
