"""The guides for players, the MC and the host, which are also the files of `docs/guide`."""

from itertools import pairwise

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from markdown_it import MarkdownIt

from rules.text import unbroken
from sheets.views.access import public

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
# The anchors of the hosting guide's sections, which are the same in each language.
HOSTING_SECTIONS = ("install", "start", "remote", "wifi", "backups", "upgrade", "trouble", "untested")


@public
def guide(request: HttpRequest) -> HttpResponse:
    chapters = {}
    for name in ("playing", "running"):
        text = _read(name)
        # Each file's title is one level down on a page that holds both.
        chapters[name] = SafeString(_MARKDOWN.render(unbroken(f"\n{text}".replace("\n#", "\n##"))))
    return render(request, "guide.html", {"chapters": chapters})


@public
def hosting(request: HttpRequest) -> HttpResponse:
    # The page has its own title.
    tokens = _MARKDOWN.parse(unbroken(_read("hosting").partition("\n")[2]))
    headings = [pair for pair in pairwise(tokens) if (pair[0].type, pair[0].tag) == ("heading_open", "h2")]
    titles = {}
    for name, (heading, words) in zip(HOSTING_SECTIONS, headings, strict=True):
        heading.attrSet("id", name)
        titles[name] = words.content
    for token in tokens:
        if token.type == "fence":
            # Pasted with its line break, a command would run before its file is added.
            token.content = token.content.rstrip()
    text = SafeString(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
    return render(request, "hosting_guide.html", {"text": text, "titles": titles})


def _read(name: str) -> str:
    return str((settings.ASSETS / f"docs/guide/{name}.{get_language()}.md").read_text("utf-8"))
