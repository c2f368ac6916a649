"""These pages need no campaign, so these tests have no database."""

import re

import pytest

from rules import basic_moves, mc_moves
from rules.book import rulings
from tests.visitor import text_of


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("path", ["/rules", "/print/moves"])
def test_every_basic_move_is_there_with_its_results_and_advice(client, path, language):
    page = text_of(client.get(path, headers={"Accept-Language": language}))
    for move in basic_moves():
        options = [option for outcome in move.outcomes.values() for option in outcome.options]
        texts = [
            move.trigger,
            move.advice,
            *(e.text for e in (*move.outcomes.values(), *options, *move.questions)),
        ]
        for line in [move.name, *(line for text in texts for line in text.get(language).splitlines())]:
            assert line.replace("___", "…") in page


def test_the_rules_give_the_mc_moves_the_damage_table_and_what_options_cost(client):
    page = text_of(client.get("/rules"))
    assert all(move.name.fr in page for move in mc_moves())
    assert re.findall(r"<td>(1d6.*?)</td>", page) == ["1d6−4", "1d6−2", "1d6", "1d6+1", "1d6+2", "1d6+3"]
    assert re.search(r"Plusieurs essais\s+<small>· Munitions −1", page)
    assert 'href="/print/sheet"' in page


def test_each_ruling_stands_under_its_move_and_is_marked(client):
    page = text_of(client.get("/rules"))
    articles = dict(re.findall(r'<article id="move-([\w-]+)"(.*?)</article>', page, re.DOTALL))
    assert {move for move, article in articles.items() if "<b>Arbitrage</b>" in article} == set(rulings())


def test_the_chart_has_the_games_odds_and_each_bar_is_whole(client):
    rows = re.findall(r'(?s)<td class="bar">(.*?)</tr>', text_of(client.get("/rules")))
    figures = {
        bonus: [int(figure) for figure in re.findall(r"<td>(\d+)</td>", row)]
        for bonus, row in zip(range(-3, 7), rows, strict=True)
    }
    expected = [[72, 25, 3, 0], [42, 42, 17, 3], [8, 33, 58, 28], [0, 8, 92, 72]]
    assert [figures[bonus] for bonus in (-2, 0, 3, 6)] == expected
    ends = [re.findall(r'x="(\d+)"\s+width="(\d+)"', row)[-1] for row in rows]
    assert {int(start) + int(width) for start, width in ends} == {36}
