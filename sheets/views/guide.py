"""The players' and the MC's guides, which are also the files of `docs/guide`."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from markdown_it import MarkdownIt

from rules.text import unbroken
from sheets.views.access import public

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@public
def guide(request: HttpRequest) -> HttpResponse:
    chapters = {}
    for name in ("playing", "running"):
        text = (settings.ASSETS / f"docs/guide/{name}.{get_language()}.md").read_text("utf-8")
        # Each file's title is one level down on a page that holds both.
        chapters[name] = SafeString(_MARKDOWN.render(unbroken(f"\n{text}".replace("\n#", "\n##"))))
    return render(request, "guide.html", {"chapters": chapters})
