from playwright.sync_api import expect

from sheets.models import Page
from tests.browser.people import Person
from tests.carnet import done, new_page, picture_file
from tests.visitor import Visitor

PASTE = """async (bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "image.jpg", { type: "image/jpeg" }));
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def title(person, name):
    return person.page.get_by_role("heading", name=name, exact=True)


def test_a_page_is_written_shown_without_disturbing_and_taken_back(open_page, demo):
    mc, maelle, odo = (
        Person(open_page(*each)) for each in ((demo.mc, "carnet"), (demo.maelle,), (demo.odo,))
    )
    mc.tap("Nouvelle page")
    mc.type("Nom de la page", "Zélie")
    mc.tap("Créer la page")
    text = mc.find("Ce que lisent les joueurs", role="textbox")
    text.press_sequentially("Vit à @vieille")
    expect(mc.page.get_by_role("option", selected=True)).to_contain_text("La Vieille Darse")
    text.press("Enter")
    text.press_sequentially(", avec [[Tom]].")
    mc.page.evaluate(PASTE, list(picture_file().read()))
    expect(mc.find("Retirer l’image")).to_be_visible()
    mc.tap("Terminé", role="link")
    expect(mc.page.locator("#carnet-page .mention")).to_have_text(["La Vieille Darse", "Tom"])

    odo.tab("Carnet")
    odo.find("Chercher dans le Carnet", role="searchbox").press_sequentially("guil")
    with mc.takes(2):
        mc.tap("Montrer")
        mc.tap("À toute la table")
    expect(title(maelle, "Zélie")).to_be_visible()
    expect(maelle.page.locator("#carnet-page .mention")).to_have_text(["La Vieille Darse"])
    expect(odo.page.get_by_role("link", name="Le MC te montre")).to_be_visible()
    odo.page.keyboard.type("de")
    expect(odo.find("Chercher dans le Carnet", role="searchbox")).to_have_value("guilde")
    odo.page.get_by_role("link", name="Le MC te montre").click()
    expect(title(odo, "Zélie")).to_be_visible()

    maelle.page.get_by_role("button", name="Agrandir l’image").click()
    expect(maelle.page.get_by_role("img", name="Zélie")).to_be_visible()
    odo.tab("Jouer")
    mc.tap("Reprendre")
    for player in (maelle, odo):
        expect(player.page.locator("body")).not_to_contain_text("Zélie")
    expect(maelle.page.get_by_role("link", name="La Guilde des pilotes").first).to_be_visible()


def test_two_people_who_write_in_one_text_keep_both_changes(open_page, demo):
    owner = Visitor(demo.maelle)
    page = new_page(owner, "Suspects", text="Le second\nLe douanier\nLa comtesse")
    done(owner.tap(f"page-{page.ref}-show"))
    first, second = (Person(open_page(seat, f"page-{page.ref}?edit")) for seat in (demo.maelle, demo.odo))
    second.find("Texte", role="textbox").focus()
    first.type("Texte", "Le second ment\nLe douanier\nLa comtesse")
    first.tap("Terminé", role="link")
    expect(first.page.locator("#carnet-page .prose")).to_contain_text("ment")

    second.type("Texte", "Le second\nLe douanier\nLa comtesse paie")
    second.tap("Terminé", role="link")
    second.tap("Garder les deux")
    expect(first.page.locator("#carnet-page .prose")).to_contain_text("paie")
    assert Page.objects.get(pk=page.pk).text == "Le second ment\nLe douanier\nLa comtesse paie"


def test_a_merge_keeps_what_each_has_changed(open_page):
    # The base, their text, mine, and the merge.
    cases = [
        ("a\nb", "a\nb\nthem", "a\nb\nme", "a\nb\nthem\nme"),
        ("a\n\nb", "a!\n\nb", "a\n\nb\n\nc", "a!\n\nb\n\nc"),
        ("a\nb\nc", "a\nb1\nc", "a\nb2\nc", "a\nb1\nb2\nc"),
        ("a\nb\nc", "a\nc", "a\nb\nc\nd", "a\nc\nd"),
        ("a\nb\nc", "z\na\nb\nc", "a\nc", "z\na\nc"),
        ("a\n- x", "b\n- x", "a\n- x\nc\n- x", "b\n- x\nc\n- x"),
        ("", "a\nthem", "a\nme", "a\nthem\nme"),
        ("old", "them", "me", "them\n\nme"),
    ]
    merge = """async (cases) => {
      const main = document.querySelector("[src$='main.js']").src;
      const { mergeLines } = await import(main.replace("main.js", "merge.js"));
      return cases.map(([base, theirs, mine]) => mergeLines(theirs, mine, base));
    }"""
    assert open_page().evaluate(merge, cases) == [merged for *_texts, merged in cases]
