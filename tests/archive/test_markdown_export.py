"""The Carnet as a zip. tests/views/test_secrets.py looks for secrets in it too."""

import pytest
import yaml

from sheets.actions.seats import create_campaign
from sheets.models import Picture
from sheets.models.tokens import version_of
from tests.archive.vaults import bring_notes, carnet_zip, pages_of, unzipped
from tests.carnet import done, links, new_page, write
from tests.visitor import Visitor

AWKWARD_TEXT = """# Titre

100 %% sûr, <img src=x> et ![a](https://example.org/a.png), `%% <b>`

> [!secret] pour rire
> visible

---
- [x] fait
```
jamais fermé"""


@pytest.fixture
def mc(demo):
    return Visitor(demo.mc)


@pytest.fixture
def elsewhere(db):
    return Visitor(create_campaign(name="Ailleurs", device=None))


def note(visitor, path):
    return unzipped(carnet_zip(visitor))[path].decode()


def test_a_player_gets_the_pages_that_they_know_with_no_link_to_the_others(demo, mc):
    tom = new_page(mc, "Tom", text="Sert [[la comtesse Orsane|une dame]] à @La Vieille Darse.", secret="Ment")
    odo, maelle = Visitor(demo.odo), Visitor(demo.maelle)
    done(mc.tap(f"page-{tom.ref}-show", seats=demo.odo.ref))
    assert note(odo, "PNJ/Tom.md") == "---\ntype: pnj\n---\nSert une dame à [[La Vieille Darse]].\n"
    assert note(mc, "PNJ/Tom.md") == (
        "---\ntype: pnj\n---\nSert [[La comtesse Orsane|une dame]] à [[La Vieille Darse]].\n\n"
        "> [!secret]\n> Ment\n"
    )
    assert set(unzipped(carnet_zip(odo))) - set(unzipped(carnet_zip(maelle))) == {"PNJ/Tom.md"}


def test_a_link_follows_a_rename_but_keeps_the_words_that_hide_a_name(demo, mc):
    known, hidden = new_page(mc, "Tom", shown=True), new_page(mc, "Le masque")
    new_page(mc, "Bal", text="[[Tom]] et [[le masque]]\n\n| a |\n|-|\n| [[Tom|lui]] |", shown=True)
    write(mc, known, name="Thomas")
    write(mc, hidden, name="Le duc")
    table = "\n\n| a |\n|-|\n| [[Thomas\\|lui]] |\n"
    assert note(mc, "PNJ/Bal.md").endswith(f"[[Thomas]] et [[Le duc|le masque]]{table}")
    assert note(Visitor(demo.odo), "PNJ/Bal.md").endswith(f"[[Thomas]] et le masque{table}")


def test_what_was_learned_and_guessed_is_there_for_those_who_saw_it(demo, mc, dice):
    tom, odo, maelle = new_page(mc, "Tom", shown=True), Visitor(demo.odo), Visitor(demo.maelle)
    dice(5, 5)
    done(odo.tap(f"pj-{demo.odo.pj.ref}-roll", move="lire-l-attitude", subject="Tom", secret=1))
    asked = done(odo.tap(f"garde-{demo.odo.pj.boons.last().ref}", question="truth"))
    done(mc.tap("text", text=f"card-{asked}-answer-0", value="Il ment", seen=version_of("")))
    done(maelle.tap(f"page-{tom.ref}-theory", text="Un espion"))
    theory = f"> [!theory] Théorie · {demo.maelle.pj.name} · séance {demo.campaign.session}\n> Un espion\n"
    assert note(maelle, "PNJ/Tom.md") == f"---\ntype: pnj\n---\n{theory}"
    for words in (f"> [!learned] {demo.odo.pj.name} · ", "? Il ment\n", "> Garde 2\n", theory):
        assert words in note(odo, "PNJ/Tom.md")


def test_any_name_makes_a_file_that_windows_accepts_and_comes_back(elsewhere):
    names = ["CON", "nul.txt", "Qui ?", "Qui", "../a\\b:c", "...", "no", "[x] #1 | ^", "é" * 80, "𝔸" * 80]
    for name in names:
        new_page(elsewhere, name)
    content = carnet_zip(elsewhere)
    files = unzipped(content)
    stems = ["CON_", "nul_.txt", "Qui", "Qui (2)", "-a-bc", "Page", "no", "(x) 1 -", "é" * 80, "𝔸" * 50]
    assert list(files) == [f"PNJ/{stem}.md" for stem in stems]
    assert yaml.safe_load(files["PNJ/Qui.md"].split(b"---\n")[1]) == {"type": "pnj", "tablee-name": "Qui ?"}
    third = Visitor(create_campaign(name="Encore", device=None))
    bring_notes(third, {"carnet.zip": content})
    assert set(pages_of(third.seat)) == set(pages_of(elsewhere.seat))


def test_the_zip_imports_back_whole_and_hidden(demo, mc, elsewhere):
    odd = new_page(mc, "Qui ? Lui !", "indice", text=AWKWARD_TEXT, secret=f"```\n{AWKWARD_TEXT}")
    new_page(mc, "Renvoi", text="Voir [[Qui ? Lui !]].")
    exported = note(mc, "Indice/Qui Lui !.md")
    assert "100 %\\% sûr, \\<img src=x> et \\![a]" in exported
    bring_notes(elsewhere, {"carnet.zip": carnet_zip(mc)})

    before, after = pages_of(demo.mc), pages_of(elsewhere.seat)
    assert {name: page.kind for name, page in after.items()} == {
        name: page.kind for name, page in before.items()
    }
    assert not any(page.revealed or page.readers for page in after.values())
    assert (after[odd.name].text, after[odd.name].secret) == (odd.text, odd.secret)
    for name, page in after.items():
        assert page.summary == before[name].summary
        assert [words for words, _to in links(elsewhere, page)] == [
            words for words, _to in links(mc, before[name])
        ]
    assert "Il couvre quelqu’un" in after["Le capitaine du port"].secret
    original, copy = Picture.objects.order_by("pk")
    assert (copy.page, copy.image) == (after[original.page.name], original.image)
