"""The Jinja environment, with the filters and functions that every template has."""

import html
import re
import warnings
from collections.abc import MutableMapping
from contextvars import ContextVar
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
import segno
from django.conf import settings
from django.http import HttpRequest
from django.template import defaultfilters
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.text import capfirst
from django.utils.timesince import timesince
from django.utils.translation import trans_real
from jinja2 import compiler, nodes
from markupsafe import Markup

from rules import text as typed
from rules.book import mc_moves, rulings
from rules.character import HINTS
from rules.moves import BLANK, OUTCOME_KEYS, Move, Outcome
from rules.roll import weapon_damage
from rules.subjects import blank_names
from rules.text import Text
from sheets.forms.library.effects import in_words
from sheets.hosting import static_files
from sheets.hosting.compiled import CompiledTemplates
from sheets.hosting.host_key import is_host
from sheets.hosting.reach import may_create, reach_of
from sheets.models import PJ, Item
from sheets.models.counters import Counter
from sheets.models.roll_words import boon_name
from sheets.models.tokens import new_token, version_of
from sheets.screens.drawing import draw_macro
from sheets.screens.prose import markdown

_STATIC = Path(settings.STATICFILES_DIRS[0])
# Django's `get_language` is too slow to ask for each string, so each rendering asks it once.
_language: ContextVar[str] = ContextVar("language")


class Missing(jinja2.ChainableUndefined):
    """A missing value may be tested or looped over. Printing it is a mistake, which fails the tests."""

    def __str__(self) -> str:
        warnings.warn(f"A template printed a missing value: {self._undefined_message}", stacklevel=2)
        return ""


class Template(jinja2.Template):
    def render(self, *args: Any, **kwargs: Any) -> str:
        language = translation.get_language() or settings.LANGUAGE_CODE
        token = _language.set(language)
        try:
            return super().render(*args, language=language, **kwargs)
        finally:
            _language.reset(token)


def escaped(value: Any) -> str:
    """Like MarkupSafe's `escape`, without the `Markup` object that is most of its cost."""
    if type(value) is int:
        return str(value)
    if hasattr(value, "__html__"):
        return value.__html__()  # type: ignore[no-any-return]
    return html.escape(str(value))


class CodeGenerator(compiler.CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: compiler.Frame | None = None) -> None:
        super().visit_Template(node, frame)
        # A compiled template calls `escape` on each value that it prints.
        self.writeline(f"from {__name__} import escaped as escape")
        self.writeline("from operator import call")

    def visit_Call(self, node: nodes.Call, frame: compiler.Frame, forward_caller: bool = False) -> None:
        # Jinja asks at each call whether the function wants its context. None of ours may.
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class Environment(jinja2.Environment):
    code_generator_class = CodeGenerator
    template_class = Template

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        # Indentation is for whoever reads the template. One space stays where Jinja drops the line break.
        bare = re.sub(r"(?<![%#]})\n +", "\n", source)
        return super().preprocess(re.sub(r"(?m)^ +", " ", bare), name, filename)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Each rendering copies the globals, and Jinja's own ChainMap is slow to copy.
        return {**self.globals, **(d or {})}


def environment(loader: jinja2.BaseLoader, **_defaults: Any) -> Environment:
    made = Environment(
        loader=loader,
        autoescape=True,
        auto_reload=False,
        cache_size=-1,
        bytecode_cache=CompiledTemplates(str(settings.DATA / "compiled")) if settings.SERVING_ON else None,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=Missing,
        extensions=["jinja2.ext.i18n"],
    )
    made.newstyle_gettext = True  # type: ignore[attr-defined]
    made.filters |= FILTERS
    made.globals = dict(FUNCTIONS)
    return made


def _current_language() -> str:
    return _language.get(None) or translation.get_language() or settings.LANGUAGE_CODE


@cache
def _translated(language: str, message: str) -> Markup:
    return Markup(trans_real.translation(language).gettext(message) % {})


def _filled(message: str, values: dict[str, object]) -> Markup:
    return Markup(
        message % {name: each if type(each) is int else escaped(each) for name, each in values.items()}
    )


def gettext(message: str, /, **values: object) -> Markup:
    if not values:
        return _translated(_current_language(), message)
    return _filled(trans_real.translation(_current_language()).gettext(message), values)


def ngettext(singular: str, plural: str, number: int, /, **values: object) -> Markup:
    message = trans_real.translation(_current_language()).ngettext(singular, plural, number)
    return _filled(message, {"num": number, **values})


def pgettext(context: str, message: str, /, **values: object) -> Markup:
    return _filled(translation.pgettext(context, message), values)


def local(text: Text | str) -> str:
    """A Move's text in the reader's language, with French punctuation kept on its line."""
    words = text.get(_current_language()) if isinstance(text, Text) else str(text)
    return typed.unbroken(words.replace(BLANK, "…"))


def outcomes_of(move: Move) -> list[tuple[str, Outcome]]:
    return [(key, move.outcomes[key]) for key in OUTCOME_KEYS[move.dice] if key in move.outcomes]


def approaches_of(move: Move) -> list[tuple[str, Text | None, Text | None]]:
    said = [(code, move.approaches.get(code), move.risks.get(code)) for code in move.attributes]
    return [each for each in said if each[1] or each[2]]


def minus(formula: object) -> str:
    return str(formula).replace("-", "−")


def band_name(key: str) -> str:
    names = {"holds": gettext("Réussi"), "fails": gettext("Raté"), "no-roll": gettext("Sans jet")}
    return (names | {"6-": "6−", "7-9": "7–9"}).get(key, key)


def damage_for(item: Item, pj: PJ) -> str:
    return minus(weapon_damage(item.as_gear(), pj.sol))


def qr_image(address: str) -> str:
    return segno.make(address, error="m").svg_data_uri(dark="#14161a", light="#fff", border=3, scale=6)


@lru_cache(maxsize=512)
def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def querystring(request: HttpRequest, **changes: object) -> str:
    query = request.GET.copy()
    for name, value in changes.items():
        query[name] = str(value)
    return f"?{query.urlencode()}"


@cache
def _icon_shapes() -> dict[str, Markup]:
    """What each Lucide file draws, without its own `<svg>` frame."""
    return {
        file.stem: Markup(" ".join(re.split(r"<svg[^>]*>|</svg>", file.read_text())[1].split()))
        for file in sorted(_STATIC.glob("vendor/lucide/*.svg"))
    }


@cache
def icon_sprite() -> str:
    return Markup(draw_macro("macros/pictures.html", "sprite", _icon_shapes()))


@lru_cache(maxsize=256)
def icon(name: str) -> str:
    known = name if name in _icon_shapes() else "sparkles"
    return Markup(draw_macro("macros/pictures.html", "outline", known))


@lru_cache(maxsize=256)
def die(face: int, sides: int = 6, counted: bool = True) -> str:
    return Markup(draw_macro("macros/pictures.html", "die_face", face, sides, counted))


def stylesheet_paths() -> list[str]:
    if settings.SERVING_ON:
        return [static_files.STYLESHEET]
    return [file.relative_to(_STATIC).as_posix() for file in static_files.common_stylesheets(_STATIC)]


FILTERS: dict[str, Any] = {
    "approaches": approaches_of,
    "band_name": band_name,
    "blank_names": lambda text: blank_names(text.get(_current_language())),
    "boon_name": boon_name,
    "capfirst": capfirst,
    "damage_for": damage_for,
    "date": defaultfilters.date,
    "filesize": defaultfilters.filesizeformat,
    "floatformat": defaultfilters.floatformat,
    "in_words": in_words,
    "linebreaks": defaultfilters.linebreaks_filter,
    "local": local,
    "markdown": markdown,
    "minus": minus,
    "outcomes": outcomes_of,
    "qr_image": qr_image,
    "reach": reach_of,
    "ruling_on": lambda move_id: rulings().get(move_id),
    "signed": typed.signed,
    "slugify": defaultfilters.slugify,
    "timesince": partial(timesince, depth=1),
    "truncatechars": defaultfilters.truncatechars,
    # Jinja's own leaves slashes as they are.
    "urlencode": lambda value: quote(str(value), safe=""),
    "version_of": version_of,
}
FUNCTIONS: dict[str, Any] = {
    "HINTS": HINTS,
    "_": gettext,
    "bundled": lambda: bool(settings.SERVING_ON),
    "counter_of": Counter.of,
    "die": die,
    "gettext": gettext,
    "icon": icon,
    "icon_sprite": icon_sprite,
    "is_host": is_host,
    "may_create": may_create,
    "mc_moves": mc_moves(),
    "new_key": new_token,
    "ngettext": ngettext,
    "now": timezone.now,
    "pgettext": pgettext,
    "querystring": querystring,
    "range": range,
    "release": lambda: settings.RELEASE,
    "static": cache(static),
    "stylesheet_paths": stylesheet_paths,
    "url": url,
}
