"""Notes as Obsidian saves them, into the Carnet."""

import os
import unicodedata
from zipfile import ZIP_BZIP2

import pytest

from sheets import limits, uploads
from sheets.actions.seats import create_campaign
from sheets.archive.markdown import pending
from sheets.hosting import sweeping
from sheets.hosting.intake import largest_body
from sheets.models import Page, Picture
from tests.archive.vaults import bring_notes, pages_of, preview, send, upload_id, zipped
from tests.carnet import links, listed, new_page, picture_file
from tests.visitor import Visitor, text_of

COUNTESS = """---
aliases: [La veuve]
age: 042
tags:
  - monde/pnj
---
![[portrait été.jpg|300]]
Elle vit à [[Lieux/L'Écluse#Le quai|l'écluse]], avec [[Personne]]. %%Elle ment.%%

> [!tip] Sa voix
> Basse.

> [!secret]- Sa dette
> Elle doit tout à [[l'écluse]].

Fin, avec `[[du code]]`.
"""


@pytest.fixture
def mc(db):
    return Visitor(create_campaign(name="Brumes", device=None))


def photo(size=(60, 40)):
    return picture_file(size).read()


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(lambda text: text.encode(), id="plain"),
        pytest.param(lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), id="windows"),
        pytest.param(lambda text: unicodedata.normalize("NFD", text).encode("utf-16"), id="wide"),
    ],
)
def test_a_vault_comes_in_hidden_with_its_kinds_links_pictures_and_secrets(mc, saved):
    files = {
        "Coffre/Comtesse.md": saved(COUNTESS),
        "Coffre/Lieux/L'Écluse.md": saved("On y voit [[La veuve]] et [sa maison](../Comtesse.md)."),
        "Coffre/Pièces jointes/portrait été.jpg": photo(),
        "Coffre/.obsidian/notes.md": "{}",
        "Coffre/.trash/Vieux.md": "jeté",
        "__MACOSX/Coffre/._Comtesse.md": b"\0\5\x16\7",
    }
    vault = zipped({unicodedata.normalize("NFD", name): content for name, content in files.items()})
    assert "À savoir" not in bring_notes(mc, {"coffre.zip": vault})

    countess, lock = pages_of(mc.seat).values()
    assert [(page.name, page.kind, page.revealed, page.readers) for page in (countess, lock)] == [
        ("Comtesse", "pnj", False, {}),
        ("L'Écluse", "lieu", False, {}),
    ]
    assert countess.text == (
        "Elle vit à [[L'Écluse#Le quai|l'écluse]], avec [[Personne]]. \n\n"
        "> **Sa voix**\n> Basse.\n\nFin, avec `[[du code]]`."
    )
    assert countess.secret == (
        "**Sa dette**\nElle doit tout à [[l'écluse]].\n\nElle ment.\n\naliases: [La veuve]\nage: 042"
    )
    assert links(mc, lock) == [("La veuve", f"page-{countess.ref}"), ("sa maison", f"page-{countess.ref}")]
    assert countess.mentions == countess.secret_mentions == {str(lock.ref): ["l'ecluse"]}
    assert list(Picture.objects.values_list("page", "width", "height")) == [(countess.pk, 60, 40)]
    assert listed(mc, "q=dette") == ["Comtesse"]


def test_loose_files_find_each_other_and_the_pages_that_are_there(mc):
    harbour = new_page(mc, "Le port")
    text = "![](img/plan%201.jpg)\n\n| a |\n|-|\n| [[Lieux/Vide\\|là]] [[le port]] |"
    bring_notes(mc, {"Plan.md": text, "Vide.md": "", "plan 1.jpg": photo()})
    pages = pages_of(mc.seat)
    assert pages["Plan"].text == "| a |\n|-|\n| [[Vide\\|là]] [[le port]] |"
    assert set(pages["Plan"].mentions) == {str(pages["Vide"].ref), str(harbour.ref)}
    assert Picture.objects.get().page == pages["Plan"]


def test_a_second_picture_and_a_secret_one_get_hidden_pages_of_their_own(mc):
    notes = {"A.md": "![[un.jpg]] puis ![[deux.jpg]]", "B.md": "> [!mj]\n> ![[trois.jpg]]"}
    bring_notes(mc, notes | {f"{name}.jpg": photo() for name in ("un", "deux", "trois")})
    pages = pages_of(mc.seat)
    assert set(Picture.objects.values_list("page__name", flat=True)) == {"A", "deux", "trois"}
    assert (pages["A"].text.strip(), pages["B"].secret) == ("puis [[deux]]", "[[trois]]")


def test_notes_of_one_name_are_told_apart_and_each_link_finds_its_own(mc):
    files = {
        "Acte 1/Intro.md": "un",
        "Acte 2/Intro.md": "deux",
        "Acte 2/Fin.md": "[[Intro]] [[Acte 1/Intro]]",
    }
    assert "Acte 2/Intro.md → Intro (Acte 2)" in bring_notes(mc, {"v.zip": zipped(files)})
    pages = pages_of(mc.seat)
    assert links(mc, pages["Fin"]) == [
        (name, f"page-{pages[name].ref}") for name in ("Intro (Acte 2)", "Intro")
    ]


@pytest.mark.parametrize(("keep_both", "linked"), [("", "Le Port"), ("1", "le port (2)")])
def test_a_name_that_the_carnet_has_is_announced_and_never_overwritten(mc, keep_both, linked):
    new_page(mc, "Le Port", text="le mien")
    shown = bring_notes(mc, {"le port.md": "le sien", "Tom.md": "[[le port]]"}, keep_both=keep_both)
    pages = pages_of(mc.seat)
    assert "Noms déjà pris dans ton Carnet · 1" in shown
    assert set(pages) == {"Le Port", "Tom", linked}
    assert pages["Le Port"].text == "le mien"
    assert list(pages["Tom"].mentions) == [str(pages[linked].ref)]


def test_a_long_note_goes_on_in_another_page(mc):
    paragraphs = [f"Paragraphe {number}. {'mot ' * 99}fin" for number in range(60)]
    assert "Long.md → Long, Long (2)" in bring_notes(mc, {"Long.md": "\n\n".join(paragraphs)})
    first, second = pages_of(mc.seat).values()
    assert f"{first.text.removesuffix('[[Long (2)]]')}{second.text}".split("\n\n") == paragraphs
    assert list(first.mentions) == [str(second.ref)]


@pytest.mark.parametrize("properties", ["a: [b\n\tc", "- " * 2000, "a: &a [*a]", "{{date}}: x"])
def test_properties_that_cannot_be_used_are_kept_in_the_secret(mc, properties):
    bring_notes(mc, {"A.md": f"---\n{properties}\n---\nTexte"})
    page = Page.objects.get()
    assert (page.text, page.secret) == ("Texte", properties.strip())


def test_the_preview_names_what_is_left_out_and_changes_nothing(mc):
    files = {
        "A.md": "![[absente.png]] ![[cassée.png]]",
        "cassée.png": b"rien",
        "seule.jpg": photo(),
        "Vieux.md": "été".encode("cp1252"),
        "règles.pdf": b"%PDF",
    }
    shown = preview(mc, files)
    for line in (
        "Un import ne s’annule pas",
        "A.md → absente.png",
        "cassée.png — Cette image est illisible",
        "seule.jpg — aucune note ne montre",
        "Vieux.md — enregistre-le en UTF-8",
        "règles.pdf — ni une note",
    ):
        assert line in shown
    assert not Page.objects.exists()


def test_only_the_preview_that_was_seen_is_imported_and_only_once(mc):
    first, second = upload_id(preview(mc, {"A.md": ""})), upload_id(preview(mc, {"B.md": ""}))
    assert "plus valable" in text_of(mc.post("import-preview", {"upload": first}))
    again = {"upload": second, "key": "k" * 20, "keep_both": "1"}
    assert [mc.post("import-preview", again).status_code for _ in range(2)] == [302, 302]
    assert list(pages_of(mc.seat)) == ["B"]


def test_an_upload_leaves_the_disk_once_cancelled_or_old(mc, settings, tmp_path):
    settings.DATA = tmp_path
    preview(Visitor(create_campaign(name="Autre", device=None)), {"A.md": "a"})
    for path in (tmp_path / "imports").iterdir():
        os.utime(path, (0, path.stat().st_mtime - uploads.KEPT_SECONDS - 1))
    preview(mc, {"B.md": "b"})
    mc.post("import-preview", {"cancel": "1"})
    assert list((tmp_path / "imports").iterdir()) == []


def test_an_abandoned_upload_leaves_the_disk_though_no_other_comes(mc, settings, tmp_path):
    settings.DATA = tmp_path
    sweeping.sweep()
    preview(mc, {"A.md": "a"})
    sweeping.sweep()
    waiting = list((tmp_path / "imports").iterdir())
    assert len(waiting) == 2
    for path in waiting:
        os.utime(path, (0, path.stat().st_mtime - 3601))
    sweeping.sweep()
    assert list((tmp_path / "imports").iterdir()) == []


def test_a_name_from_a_zip_of_windows_or_macos_keeps_its_accents(mc):
    for stand_in, name in (("XXX", "Été".encode("cp850")), ("XXXX", "Île".encode())):
        bring_notes(mc, {"v.zip": zipped({f"{stand_in}.md": ""}).replace(stand_in.encode(), name)})
    assert list(pages_of(mc.seat)) == ["Été", "Île"]


@pytest.mark.parametrize(
    ("limit", "most", "words"),
    [
        ("PAGES", 2, "ferait 3 pages"),
        ("PICTURES", 2, "ferait 3 images"),
        ("ZIP_FILES", 3, "plus de 3 fichiers"),
        ("UNPACKED", 500, "décompressé"),
        ("BYTES", 20, "dépasserait"),
    ],
)
def test_past_a_limit_no_picture_is_even_read(mc, monkeypatch, limit, most, words):
    vault = zipped({**{f"{name}.md": "![[a.jpg]]" for name in "ABC"}, "a.jpg": photo()})
    monkeypatch.setattr(limits, limit, most)
    monkeypatch.delattr(pending.pictures, "adopt_whole")
    response = send(mc, {"v.zip": vault})
    assert response.status_code == 422
    assert words in text_of(response)


def test_a_zip_with_a_huge_listing_is_refused_before_it_is_parsed(mc, monkeypatch):
    monkeypatch.setattr("sheets.archive.markdown.files._LISTING_BYTES", 200)
    assert "fichiers. Rien n’a été importé" in text_of(
        send(mc, {"v.zip": zipped(dict.fromkeys("abcdef", ""))})
    )


def test_the_mcs_uploads_may_be_as_large_as_a_full_carnet(mc):
    paths = ("import-pack", "import-carnet", "import")
    assert [largest_body(mc.url(path)) > limits.CAMPAIGN_FILE for path in paths] == [True, True, False]


def test_pages_that_would_overfill_the_carnet_all_stay_out(mc, monkeypatch):
    new_page(mc, "Tom")
    monkeypatch.setattr(limits, "PAGES", 2)
    response = mc.post("import-preview", {"upload": upload_id(preview(mc, {"A.md": "", "B.md": ""}))})
    assert "ferait 3 pages, et un Carnet s’arrête à 2" in text_of(response)
    assert list(pages_of(mc.seat)) == ["Tom"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "abîmé"),
        (zipped({"A.md": "a" * 99})[:-30], "abîmé"),
        (zipped({"A.md": "texte"}, 0).replace(b"texte", b"autre"), "abîmé"),
        (zipped({"A.md": "a"}, ZIP_BZIP2), "compression rare"),
        (zipped({"a.txt": "a"}), "aucune note"),
    ],
    ids=["empty", "cut", "altered", "bzip2", "no-note"],
)
def test_a_zip_that_cannot_be_used_says_why(mc, content, words):
    response = send(mc, {"v.zip": content})
    assert response.status_code == 422
    assert words in text_of(response)
