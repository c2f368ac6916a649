import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from sheets.screens.prose import markdown
from tests.awkward.caps import run_capped

AS_RELEASED = (
    MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable("image")
)
LINES = [
    *(
        "",
        "",
        "# Le port",
        "> Il pleut.",
        ">",
        "> > *Encore*",
        "> - dedans",
        "- une **cale**",
        "  > sous elle",
    ),
    *("1. ~~un~~", "    > code", "```", "---", "suite", "[plan] et [le quai][plan]", "<b>&amp;"),
    *('[plan]: https://example.org/plan "Le plan"', "[ici](https://example.org/é)", "![a](b)"),
]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(LINES), min_size=5, max_size=60).map("\n".join))
def test_an_ordinary_note_is_drawn_as_in_the_release(text):
    assert markdown(text) == AS_RELEASED.render(text)


def test_a_long_note_keeps_its_quotations_and_references():
    text = "[plan]: https://example.org/plan\n\n" + "> Va voir le [plan],\nau port.\n\n" * 600
    assert markdown(text).count("<blockquote>") == markdown(text).count("<a href") == 600


@pytest.mark.parametrize("definition", ["/" + "x" * 10_000, "/ '" + '"' * 10_000 + "'", "/" + "é" * 40])
def test_references_that_would_swell_a_note_stay_as_typed(definition):
    text = f"[a]: {definition}\n\n**gras** [ici](/guide) " + "[a]" * 3_300
    drawn = markdown(text)
    assert len(drawn) < 4 * len(text)
    assert drawn.count("[a]") == 3_301
    assert '<strong>gras</strong> <a href="/guide">ici</a>' in drawn


@pytest.mark.slow
def test_no_shape_of_note_costs_out_of_proportion():
    run_capped(r"""
import django

django.setup()
from sheets.screens.prose import markdown

shapes = ["> #\nb\n", ">>> #\nb\n", "> ```\nb\n", "> " * 19 + "a\n\n", "[", "[[a](", "*a **a ", "- ", '"']
shapes += ["@a b c d ", "[[a|", "[[a]]", "- [ ] a\n", "|a\n|-\n", "```a`"]
shapes += ["|" * 200 + "\n" + "|-" * 199 + "\n" + "a\n" * 999]
for text in [(shape * 20_000)[:20_000] for shape in shapes] + ["> #\nb\n" * 600 + ">\n" * 8_000]:
    assert len(markdown(text)) < 30 * len(text)
""")
