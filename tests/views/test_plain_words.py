"""What is left of a text's marks where they do not apply."""

from sheets.models.mentions import outline
from tests.carnet import done, fragment, new_page
from tests.visitor import Visitor, text_of


def test_a_hidden_page_is_mentioned_in_plain_words_everywhere(demo):
    mc, odo = Visitor(demo.mc), Visitor(demo.odo)
    page = new_page(mc, "Taverne", text="On y voit @Bastien le soir.", shown=True)
    done(mc.tap("note", to="table", text="Cherchez @Bastien au port."))
    done(mc.tap("post", to="table", text="Voici @Bastien, dit @Personne."))
    read = fragment(odo, f"page-{page.ref}").text_content()
    assert "On y voit Bastien le soir." in read
    journal = text_of(odo.get())
    assert "Cherchez Bastien au port." in journal
    assert "Voici Bastien, dit @Personne." in journal
    assert "@Bastien" not in read + journal + fragment(odo, "carnet").text_content()


def test_an_outline_keeps_lines_and_boxes_apart():
    assert outline("Dirige [[la Main]]\n\n- [ ] avoue\n- [x] **ment**") == "Dirige la Main · ☐ avoue · ☑ ment"
