"""The game's own Moves, copied from its pages, paste back as they are."""

import pytest

from rules.book import basic_moves
from rules.moves import Dice
from rules.reader import read, reword
from sheets.forms.clipboard import to_markdown

SELECT_THE_MOVES = """() => {
  const moves = [...document.querySelectorAll(".rule-move")];
  getSelection().setBaseAndExtent(moves[0], 0, moves.at(-1), moves.at(-1).childNodes.length);
}"""
CATCH_A_PASTE = """() => {
  const field = document.body.appendChild(document.createElement("textarea"));
  field.onpaste = ({ clipboardData }) => {
    window.copied = ["text/plain", "text/html"].map((type) => clipboardData.getData(type));
  };
  field.focus();
}"""


def french(move):
    results = [(each.text.fr, [option.text.fr for option in each.options]) for each in move.outcomes.values()]
    listed = [text.fr for text in (*move.approaches.values(), *(each.text for each in move.questions))]
    return move.trigger.fr, results, listed, move.advice.fr.partition("\n\nArbitrage")[0]


@pytest.mark.parametrize("path", ["/rules", "/print/moves"])
def test_the_basic_moves_paste_back(transactional_db, open_page, path):
    page = open_page(path=path)
    page.evaluate(SELECT_THE_MOVES)
    page.keyboard.press("Control+C")
    page.evaluate(CATCH_A_PASTE)
    page.keyboard.press("Control+V")
    plain, html = page.evaluate("window.copied")
    for text in (plain, to_markdown(html)):
        for draft, basic in zip(read(text).drafts, basic_moves(), strict=True):
            assert (draft.basic, draft.move.attributes) == (basic, basic.attributes)
            assert (draft.move.dice is Dice.TWO_D6) == (basic.dice is Dice.TWO_D6)
            assert french(reword(basic, draft.move)) == french(basic)
