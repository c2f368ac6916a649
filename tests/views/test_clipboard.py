"""Each program's way of copying. The samples are written by hand, in the shape that it gives."""

import pytest

from sheets.forms.clipboard import MAX_CHARACTERS, MAX_DEPTH, MAX_TAGS, TooLarge, to_markdown
from tests.visitor import Visitor

EXPECTED = """\
## Forcer un sas

Quand tu **forces un sas**, lance SOL. Sur 7-9, choisis 1 :

- Tu perds 2 PV.
- On t’entend.

Un sas forcé ne ferme plus."""

BROWSER = """<meta charset="utf-8"><h2 style="font-weight: 400">Forcer un sas<span
class="mw-editsection">[<a href="/edit">modifier</a>]</span></h2>
<p>Quand tu<span> </span><strong>forces un <a href="/sas">sas</a></strong>, lance <code>SOL</code>.
   Sur 7-9, choisis 1 :<img src="de.png" alt="un dé"></p>
<ul>
  <li>Tu perds <em>2 PV</em>.
  <li>On t&rsquo;entend.<span style="display: none">Caché</span>
</ul><script>alert(1)</script><blockquote>Un sas forcé ne ferme plus.</blockquote>"""

WORD = """<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><title>Moves</title>
<!--[if gte mso 9]><xml><o:Words>12</o:Words></xml><![endif]-->
<style><!-- p.MsoNormal, li.MsoNormal {font-size:11.0pt;}
span.Declencheur {mso-style-name:Declencheur; font-weight:bold;} --></style></head>
<body lang=FR><!--StartFragment--><h2>Forcer un
sas<o:p></o:p></h2>
<p class=MsoNormal><span style='mso-bidi-font-weight:bold'>Quand tu </span><b
style='mso-bidi-font-weight:normal'>forces </b><span class=Declencheur>un sas</span>, lance
SOL. Sur 7-9, choisis 1 :<o:p></o:p></p>
<p class=MsoListParagraphCxSpFirst style='text-indent:-18.0pt;mso-list:l0 level1 lfo1'><![if
!supportLists]><span style='font-family:Symbol'><span style='mso-list:Ignore'>·<span>&nbsp;&nbsp;
</span></span></span><![endif]>Tu perds 2 PV.<o:p></o:p></p>
<p class=MsoListParagraphCxSpLast style='mso-list:l0 level1 lfo1'><![if !supportLists]><span
style='mso-list:Ignore'>o<span>&nbsp;</span></span><![endif]>On t’entend.</p>
<p class=MsoNormal><o:p>&nbsp;</o:p></p>
<p class=MsoNormal>Un sas forcé ne ferme plus.</p><!--EndFragment--></body></html>"""

LIBREOFFICE = """<!DOCTYPE html><html><head><style type="text/css">h2.western { font-weight: bold }</style>
</head><body lang="fr-FR"><h2 class="western">
Forcer un sas</h2>
<p style="line-height: 100%">Quand tu <b>for</b><font face="Serif"><b>ces un
sas</b></font>, lance SOL. Sur 7-9, choisis 1 :</p>
<ol>
\t<li><p>Tu perds 2
\tPV.</p></li>
\t<li><p>On t’entend.</p></li>
</ol>
<p><br/>
</p><p>Un sas forcé ne ferme plus.</p></body></html>"""


def span(words, weight=400, points=11):
    return f'<span style="font-size:{points}pt;font-weight:{weight};white-space:pre-wrap;">{words}</span>'


GOOGLE_DOCS = (
    '<b style="font-weight:normal;" id="docs-internal-guid-1">'
    f"<h2>{span('Forcer un sas', points=16)}</h2>"
    f"<p>{span('Quand tu')}{span(' forces un sas', 700)}{span(', lance SOL. Sur 7-9, choisis 1 :')}</p>"
    f"<ul><li><p>{span('Tu perds 2 PV.')}</p></li><li><p>{span('On t’entend.')}</p></li></ul><br>"
    f"<p>{span('Un sas forcé ne ferme plus.')}</p></b>"
)


@pytest.mark.parametrize(
    "html", [BROWSER, WORD, LIBREOFFICE, GOOGLE_DOCS], ids=["browser", "word", "libreoffice", "google"]
)
def test_each_program_gives_the_same_markdown(html):
    assert to_markdown(html) == EXPECTED


def test_enlarged_lines_are_headings_by_size():
    lines = [("Le Passeur", 20), ("Flair", 14), ("Quand tu cherches une piste, lance ESP", 11)]
    html = "".join(f"<p>{span(words, points=points)}</p>" for words, points in lines)
    assert to_markdown(html) == "# Le Passeur\n\n## Flair\n\nQuand tu cherches une piste, lance ESP"


def test_a_table_of_results_keeps_its_rows_and_a_frame_keeps_its_paragraphs():
    results = "<table><tr><th>10+</th><td><p>Tu passes.</p></td></tr><tr><td>7-9<td>Tu glisses.</table>"
    html = f"<table><tr><td><h3>Bondir</h3><p>Lance CEL.</p>{results}</td><td>Fin</td></tr></table>"
    assert (
        to_markdown(html) == "### Bondir\n\nLance CEL.\n\n| 10+ | Tu passes. |\n| 7-9 | Tu glisses. |\n\nFin"
    )


def test_bold_never_spans_lines_and_blanks_stay_as_typed():
    html = '<div style="white-space: pre-wrap"><b>Flair\nRuse<br>Qui est ___ ?</b></div>'
    assert to_markdown(html) == "**Flair**\n**Ruse**\n**Qui est ___ ?**"


@pytest.mark.parametrize(
    "html", ["", "notes.txt", "<p>Flair</p><p>Lance ESP.</p>", "<div><b># Flair</b></div>", "<![oups]>"]
)
def test_a_copy_with_no_structure_is_left_to_its_plain_text(html):
    assert to_markdown(html) == ""


@pytest.mark.parametrize(
    "html",
    ["a" * (MAX_CHARACTERS + 1), "<br>" * (MAX_TAGS + 1), "<div>" * (MAX_DEPTH + 1)],
    ids=["long", "many tags", "deep"],
)
def test_too_large_a_copy_is_refused(html):
    with pytest.raises(TooLarge):
        to_markdown(html)


def test_the_answer_is_data_and_a_refusal_says_what_to_do(demo):
    mc = Visitor(demo.mc)
    answer = mc.post("library-clipboard", {"html": "<h1>&lt;i&gt;Flair</h1>"})
    assert (answer["Content-Type"], answer.json()) == ("application/json", {"markdown": "# <i>Flair"})
    assert "copie moins" in mc.post("library-clipboard", {"html": "<div>" * 200}).json()["notice"]
