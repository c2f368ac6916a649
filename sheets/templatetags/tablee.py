"""The tags and filters that every template has."""

import re
from functools import cache
from pathlib import Path
from typing import cast

import segno
from django import template
from django.conf import settings
from django.db.models import Field
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules import text as typed
from rules.book import rulings
from rules.moves import BLANK
from rules.roll import weapon_damage
from rules.text import Text
from sheets.hosting import bundles
from sheets.models import PJ, Card, Item
from sheets.models.counters import Counted, Counter
from sheets.models.tokens import new_token, version_of
from sheets.models.wording import card_title
from sheets.screens.prose import markdown
from sheets.screens.roll_words import boon_name

register = template.Library()
_STATIC = Path(settings.STATICFILES_DIRS[0])

register.filter("signed", typed.signed)
register.filter("boon_name", boon_name)
register.filter("markdown", markdown)
register.filter("title_of", card_title)
register.simple_tag(new_token, name="new_key")


@register.filter
def local(text: Text | str) -> str:
    """A Move's text in the reader's language, with French punctuation kept on its line."""
    words = text.get(get_language()) if isinstance(text, Text) else str(text)
    return typed.unbroken(words.replace(BLANK, "…"))


@register.filter
def ruling_on(move_id: str) -> Text | None:
    return rulings().get(move_id)


@register.filter
def minus(formula: object) -> str:
    return str(formula).replace("-", "−")


@register.filter
def band_name(key: str) -> str:
    names = {"holds": _("Réussi"), "fails": _("Raté"), "no-roll": _("Sans jet"), "6-": "6−", "7-9": "7–9"}
    return names.get(key, key)


@register.filter
def upto(count: int) -> range:
    return range(1, count + 1)


@register.filter
def damage_for(item: Item, pj: PJ) -> str:
    return minus(weapon_damage(item.as_gear(), pj.sol))


@register.simple_tag
def release() -> str:
    return str(settings.RELEASE)


@register.simple_tag
def stylesheets() -> SafeString:
    files = [_STATIC / bundles.STYLESHEET] if settings.SERVING_ON else bundles.common_stylesheets(_STATIC)
    links = ((static(file.relative_to(_STATIC).as_posix()),) for file in files)
    return format_html_join("\n", '<link rel="stylesheet" href="{}">', links)


@register.simple_tag
def scripts() -> SafeString:
    main = format_html('<script src="{}" type="module"></script>', static(bundles.SCRIPT))
    if settings.SERVING_ON:
        return main
    return format_html('<script src="{}" defer></script>\n{}', static(bundles.HTMX), main)


@cache
def _icons() -> dict[str, SafeString]:
    icons = {}
    for file in _STATIC.glob("vendor/lucide/*.svg"):
        shapes = " ".join(re.split(r"<svg[^>]*>|</svg>", file.read_text())[1].split())
        icons[file.stem] = mark_safe(
            f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{shapes}</svg>'
        )
    return icons


@register.simple_tag
def icon(name: str) -> SafeString:
    return _icons().get(name) or _icons()["sparkles"]


@register.simple_tag
def qr(address: str) -> SafeString:
    image = segno.make(address, error="m").svg_data_uri(dark="#14161a", light="#fff", border=3, scale=6)
    return format_html('<img class="qr" src="{}" alt="{}">', image, _("Code QR du lien"))


@register.simple_tag
def die(face: int, sides: int = 6, counted: bool = True) -> SafeString:
    style = "die" if counted else "die dropped"
    if sides == 6:
        return format_html(
            '<span class="{}" data-face="{}" role="img" aria-label="{}"></span>', style, face, face
        )
    return format_html('<span class="{}">{}</span>', style, face)


@register.simple_tag
def pips(pj: PJ) -> SafeString:
    """The Destin in hand, as diamonds while they are few enough to count at a glance."""
    most = max(pj.destin, pj.full_destin)
    label = _("%(left)d sur %(most)d") % {"left": pj.destin, "most": most}
    shapes = '<i class="on"></i>' * pj.destin + "<i></i>" * (most - pj.destin)
    inner = mark_safe(shapes) if 0 < most <= 5 else format_html('<i class="on"></i>{}', pj.destin)
    return format_html('<span class="pips" role="img" aria-label="{}">{}</span>', label, inner)


@register.simple_tag
def avatar(pj: PJ) -> SafeString:
    if pj.portrait:
        return format_html('<img class="avatar" src="portrait-{}?v={}" alt="">', pj.ref, pj.portrait)
    return format_html('<span class="avatar" aria-hidden="true">{}</span>', pj.name[:1].upper())


@register.simple_tag
def stepper(row: Counted, field: str, owner: str = "") -> SafeString:
    """A number with its − and + buttons. `owner` tells it from its like on a screen that has several."""
    counter, value = Counter.of(row, field), getattr(row, field)
    label = f"{counter.range.label} · {owner}" if owner else str(counter.range.label)
    button = (
        '<button type="button" hx-post="change" hx-vals=\'{{"counter":"{counter}","delta":%d}}\''
        ' data-repeat data-name="%s1 {label}" aria-label="{label} %s1">%s</button>'
    )
    return format_html(
        '<span class="stepper" data-field>'
        + button % (-1, "−", "−", "−")
        + '<input name="value" value="{text}" hx-post="change" inputmode="{keys}" autocomplete="off"'
        + ' hx-vals=\'{{"counter":"{counter}","shown":{value}}}\' aria-label="{label}" data-number>'
        + button % (1, "+", "+", "+")
        + "</span>",
        counter=counter,
        label=label,
        value=value,
        text=typed.signed(value) if counter.range.least < 0 else value,
        # A phone's numeric keypad has no minus sign.
        keys="text" if counter.range.least < 0 else "numeric",
    )


@register.simple_tag
def set_flag(row: Counted, field: str, delta: int) -> SafeString:
    """The attributes of a button that moves one counter, such as `present` or `dead`."""
    return format_html(
        'hx-post="change" hx-vals=\'{{"counter":"{}","delta":{}}}\'', Counter.of(row, field), delta
    )


@register.simple_tag
def text_field(row: Counted, field: str, label: str, hint: str = "", choices: str = "") -> SafeString:
    """A text that saves itself as it is typed."""
    column = cast("Field[str, str]", row._meta.get_field(field))
    name = f"{type(row).__name__.lower()}-{row.ref}-{field}"
    return _saving(name, getattr(row, field), label, hint, column.get_internal_type() == "TextField", choices)


@register.simple_tag
def card_field(
    card: Card, field: str, value: str, label: str, *places: int, long: bool = False, hint: str = ""
) -> SafeString:
    return _saving("-".join(map(str, ("card", card.ref, field, *places))), value, label, hint, long, "")


def _saving(name: str, value: str, label: str, hint: str, long: bool, choices: str) -> SafeString:
    attributes = format_html(
        'id="{0}" data-text="{0}" data-seen="{1}" placeholder="{2}" autocomplete="off"',
        name,
        version_of(value),
        hint,
    )
    if long:
        control = format_html('<textarea {} rows="2">\n{}</textarea>', attributes, value)
    else:
        listed = format_html(' list="{}"', choices) if choices else ""
        control = format_html('<input {} value="{}"{}>', attributes, value, listed)
    return format_html(
        '<div class="field" data-field data-saved="{}"><label for="{}">{}</label>{}</div>',
        _("enregistré"),
        name,
        label,
        control,
    )
