"""Fragments, drawn without a request so that several seats can share them."""

from functools import cache
from typing import Any, cast

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from jinja2 import Template


@cache
def _template(name: str) -> Template:
    return cast("Jinja2", engines["jinja2"]).env.get_template(name)


def draw_template(name: str, context: dict[str, Any]) -> str:
    return _template(name).render(context)


def draw_macro(template: str, macro: str, *arguments: object) -> str:
    return str(getattr(_template(template).module, macro)(*arguments))
