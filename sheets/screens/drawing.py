"""Fragments, drawn without a request so that several seats can share them."""

from functools import cache
from typing import Any, cast

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.utils.safestring import SafeString
from jinja2 import Template


@cache
def _template(name: str) -> Template:
    return cast("Jinja2", engines["jinja2"]).env.get_template(name)


def draw_template(name: str, context: dict[str, Any]) -> SafeString:
    return SafeString(_template(name).render(context))


def draw_macro(template: str, macro: str, *arguments: object) -> SafeString:
    return SafeString(getattr(_template(template).module, macro)(*arguments))
