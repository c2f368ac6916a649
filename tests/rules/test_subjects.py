from rules import read_moves
from rules.book import basic_moves
from rules.subjects import blank_names, has_subject


def test_five_basic_moves_and_any_move_with_questions_are_about_something():
    about = {move.name for move in basic_moves() if has_subject(move)}
    assert about == {"Enquêter", "Révéler", "Lire l'attitude", "Gamberger", "Négocier"}
    text = "Flairer (ESP)\nQuand tu flaires, lance ESP.\nSur 10+, pose 1 question :\n- Qui ?\n- Quand ?"
    assert [has_subject(move) for move in read_moves(text)] == [True]


def test_a_blank_is_called_by_the_words_before_it():
    assert blank_names("Quel lien entre ___ et ___ ?") == ["Quel lien entre…", "Quel lien entre … et…"]
    assert blank_names("___ ment-il ?") == ["… ment-il ?"]
    assert blank_names("Qui ment ?") == []
