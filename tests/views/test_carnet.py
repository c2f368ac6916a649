import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from sheets import limits
from sheets.models import Card, Page, Picture, Theory
from sheets.models.tokens import version_of
from tests.carnet import done, fragment, links, listed, new_page, picture_file, write
from tests.visitor import Visitor, text_of


def knows(visitor, page):
    return visitor.get(f"page-{page.ref}").status_code == 200


def test_a_name_makes_a_hidden_page_once(mc, maelle):
    page = new_page(mc, "Éloi le Borgne")
    done(mc.tap("pages", name=" eloi  le borgne"))
    assert listed(mc, "q=borgne") == ["Éloi le Borgne"]
    assert fragment(mc, "page-named?name=ELOI+le+borgne").get("data-address") == f"page-{page.ref}"
    assert not knows(maelle, page)
    assert "Il faut remplir ce champ." in text_of(mc.tap("pages", name=" "))


def test_a_search_ignores_accents_puts_names_first_and_keeps_to_a_kind(mc, maelle):
    new_page(mc, "Abbaye", "lieu", text="Près de l’écluse.", shown=True)
    new_page(mc, "L’Écluse", "lieu", shown=True)
    new_page(mc, "Bastien", secret="Dort à l’écluse.", shown=True)
    assert listed(mc, "q=ECLUSE") == ["L’Écluse", "Abbaye", "Bastien"]
    assert listed(maelle, "q=l'ecluse") == ["L’Écluse", "Abbaye"]
    assert listed(mc, "q=ecluse&kind=pnj") == ["Bastien"]
    assert "Abbaye" in text_of(maelle.get("history?q=ecluse&session=")).split('id="found-pages"')[1]


def test_a_mention_creates_its_page_follows_a_rename_and_is_listed_there(mc):
    page = new_page(mc, "Taverne", text="@Zélie sert [[le vieux Tom|un vieillard]]. a@b.fr `[[code]]`")
    zelie, tom = Page.objects.filter(ref__gt=page.ref)
    assert (zelie.name, tom.name) == ("Zélie", "le vieux Tom")
    write(mc, zelie, name="Zélie Morvan")
    write(mc, page, text=page.text + " Voir @le vieux tom demain.")
    assert links(mc, page) == [
        ("Zélie Morvan", f"page-{zelie.ref}"),
        ("un vieillard", f"page-{tom.ref}"),
        ("le vieux tom", f"page-{tom.ref}"),
    ]
    assert links(mc, zelie, "backlinks") == [("Taverne", f"page-{page.ref}")]
    assert Page.objects.last() == tom


def test_after_an_at_sign_a_new_name_keeps_its_article_and_its_capitals(mc):
    page = new_page(mc, "Bal", text="@la baronne danse avec @Jean\u00a0Rouge et @Tom. Puis @Anne, Luc.")
    created = Page.objects.filter(ref__gt=page.ref).values_list("name", flat=True)
    assert list(created) == ["la baronne", "Jean Rouge", "Tom", "Anne"]
    assert len(links(mc, page)) == 4


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("é", "e\u0301"),
        lambda text: text.replace("e d", "e\u00a0d").replace("’", "'"),
    ],
    ids=["bom-crlf", "decomposed", "nbsp-apostrophe"],
)
def test_a_text_as_people_paste_it_names_the_same_pages(mc, retype):
    abbess = new_page(mc, "Zélie d’Arc")
    page = new_page(mc, "Plan", text=retype("- [ ] [[Zélie d’Arc]]\n- [ ] @Zélie d’Arc encore"))
    assert [address for _words, address in links(mc, page)] == [f"page-{abbess.ref}"] * 2
    assert len(fragment(mc, f"page-{page.ref}").xpath("//*[@role='checkbox']")) == 2


def test_a_mention_of_a_hidden_page_is_plain_words_until_it_is_shown(mc, maelle):
    page = new_page(mc, "Taverne", text="Tenue par [[Zélie]].", shown=True)
    zelie = Page.objects.get(name="Zélie")
    assert "<p>Tenue par Zélie.</p>" in text_of(maelle.get(f"page-{page.ref}"))
    done(mc.tap(f"page-{zelie.ref}-show"))
    assert links(maelle, page) == [("Zélie", f"page-{zelie.ref}")]


def test_a_player_who_names_a_hidden_page_gets_a_page_of_their_own(mc, maelle):
    hidden = new_page(mc, "Zélie")
    own = new_page(maelle, "Soupçons", text="[[Zélie]]")
    namesake = Page.objects.get(name="Zélie", author=maelle.seat)
    assert namesake != hidden
    assert links(maelle, own) == [("Zélie", f"page-{namesake.ref}")]


def test_showing_leaves_a_card_for_each_reader_and_taking_back_blanks_it(demo, mc, maelle, corvin):
    page, odo = new_page(mc, "La lettre", text="**Minuit**, au phare."), Visitor(demo.odo)
    done(mc.tap(f"page-{page.ref}-show", seats=[demo.maelle.ref, demo.corvin.ref]))
    assert [knows(each, page) for each in (maelle, corvin, odo)] == [True, True, False]
    assert ["Minuit, au phare." in text_of(each.get()) for each in (maelle, odo)] == [True, False]

    card = Card.objects.get(page=page.ref, recipient=demo.maelle)
    done(mc.tap(f"page-{page.ref}-take-back", seats=demo.maelle.ref))
    assert [knows(each, page) for each in (maelle, corvin)] == [False, True]
    assert [f'id="c{card.ref}"' in text_of(each.updates(card.version)) for each in (maelle, odo)] == [
        True,
        False,
    ]
    assert "Minuit, au phare" not in text_of(maelle.updates(card.version - 1)) + text_of(maelle.get())


def test_a_removed_page_comes_back_to_those_who_knew_it(mc, maelle):
    page = new_page(mc, "Le phare", shown=True)
    done(mc.tap(f"page-{page.ref}-remove"))
    assert "Le phare" not in text_of(maelle.get())
    assert (listed(mc, "kind=removed"), listed(maelle, "kind=removed")) == (["Le phare"], [])
    done(mc.tap(f"page-{page.ref}-restore"))
    assert knows(maelle, page)
    assert "Le phare" in text_of(maelle.get())


def test_a_shared_page_takes_everyones_words_and_buries_none(mc, maelle, corvin):
    page = new_page(maelle, "Suspects", text="Le second")
    assert [knows(each, page) for each in (mc, corvin)] == [True, False]
    done(maelle.tap(f"page-{page.ref}-show"))
    write(corvin, page, text="Le second\nLe douanier")
    late = maelle.tap(
        "text", text=f"page-{page.ref}-text", value="Le second\nOdo", seen=version_of("Le second")
    )
    assert late.status_code == 422
    assert "Le douanier" in text_of(late).split("<blockquote")[1]
    for field in ("name", "secret"):
        refused = corvin.tap("text", text=f"page-{page.ref}-{field}", value="x", seen=version_of(""))
        assert refused.status_code == 404
    assert corvin.tap(f"page-{page.ref}-take-back").status_code == 404


def test_a_theory_is_signed_and_only_its_writer_rewrites_it(mc, maelle, corvin):
    page = new_page(mc, "Zélie", shown=True)
    done(maelle.tap(f"page-{page.ref}-theory", text="Elle ment."))
    theory = Theory.objects.last()
    read = fragment(corvin, f"page-{page.ref}").get_element_by_id(f"theory-{theory.ref}").text_content()
    assert read.split() == ["Maëlle", "·", "séance", "2", "Elle", "ment."]
    assert listed(corvin, "q=elle+ment.")[-1] == "Zélie"
    change = {"text": f"theory-{theory.ref}-text", "value": "Non.", "seen": version_of("Elle ment.")}
    assert [each.tap("text", **change).status_code for each in (corvin, mc, maelle)] == [404, 404, 200]
    assert corvin.tap(f"theory-{theory.ref}-remove").status_code == 404
    done(maelle.tap(f"theory-{theory.ref}-remove"))
    assert "Non." not in text_of(corvin.get(f"page-{page.ref}"))
    done(maelle.tap(f"theory-{theory.ref}-restore"))
    assert "Non." in text_of(corvin.get(f"page-{page.ref}"))


def test_a_players_theory_leaves_a_line_for_the_mc_alone(mc, maelle, corvin):
    page = new_page(mc, "Zélie", shown=True)
    for writer in (mc, maelle):
        done(writer.tap(f"page-{page.ref}-theory", text="Elle ment."))
    line = "Nouvelle théorie sur « Zélie »."
    assert [text_of(each.get()).count(line) for each in (mc, maelle, corvin)] == [1, 0, 0]


def test_a_box_is_ticked_even_after_other_lines_have_changed(mc):
    page = new_page(mc, "Plan", text="| a | b |\n|-|-:|\n| 1 | 2 |\n\n- [ ] Le phare\n- [ ] La cave")
    drawn = fragment(mc, f"page-{page.ref}")
    assert drawn.xpath("//td[@class='align-right']/text()") == ["2"]
    [values] = drawn.xpath("//*[@role='checkbox'][@aria-label='La cave']/@hx-vals")
    write(mc, page, text="- [ ] Le quai\n- [ ] La cave\n- [ ] Le phare")
    done(mc.tap(f"page-{page.ref}-tick", **json.loads(values)))
    page.refresh_from_db()
    assert page.text == "- [ ] Le quai\n- [x] La cave\n- [ ] Le phare"


def test_a_picture_is_upright_readable_bare_and_only_for_those_who_know_its_page(mc, maelle):
    page, exif = new_page(mc, "La lettre"), Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "xsecretcamera"
    done(mc.tap(f"import-picture-{page.ref}", image=picture_file((4000, 3000), exif=exif)))
    address = f"picture-{page.pictures.get().ref}"
    assert maelle.get(address).status_code == 404

    done(mc.tap(f"page-{page.ref}-show"))
    sent = maelle.get(address)
    width, height = Image.open(io.BytesIO(sent.content)).size
    assert 1500 < width < height
    assert b"xsecret" not in sent.content
    kept = {"If-None-Match": sent["ETag"]}
    assert "no-cache" in sent["Cache-Control"]
    assert maelle.get(address, headers=kept).status_code == 304
    done(mc.tap(f"page-{page.ref}-take-back"))
    assert {maelle.get(each, headers=kept).status_code for each in (address, f"{address}-small")} == {404}


def test_past_a_limit_nothing_is_added_until_room_is_made(mc, monkeypatch):
    page = new_page(mc, "De trop")
    monkeypatch.setattr(limits, "PAGES", Page.objects.count())
    monkeypatch.setattr(Picture, "limit", Picture.objects.count())
    # It is no picture at all, so the refusal came before any decoding.
    unread = SimpleUploadedFile("a.png", b"x")
    assert "Retires-en une" in text_of(mc.tap(f"import-picture-{page.ref}", image=unread))
    assert "Supprimes-en une" in text_of(mc.tap("pages", name="Encore"))
    done(mc.tap(f"page-{page.ref}-remove"))
    done(mc.tap("pages", name="Encore"))


@pytest.mark.slow
@pytest.mark.both_databases
def test_every_note_is_a_page_and_shows_once_on_the_table(mc, maelle):
    for number in range(55):
        card = done(mc.tap("note", text=f"Rumeur n°{number:02}\nAu marché.", to="table"))
    assert len(listed(maelle, "q=rumeur&most=100")) == 55
    assert (
        fragment(maelle, "carnet?q=rumeur").get_element_by_id("more-pages").get("href").endswith("most=100")
    )
    done(mc.tap("note", text="Le traître est Zéphyrin", to="mc"))
    assert text_of(mc.get()).count("<p>Le traître est Zéphyrin</p>") == 1

    done(mc.tap("text", text=f"card-{card}-text", value="Démenti", seen=version_of("Rumeur n°54 Au marché.")))
    assert listed(maelle, "q=dementi") == ["Démenti"]
    done(mc.tap(f"card-{card}-undo"))
    assert listed(maelle, "q=dementi") == []


def test_who_edits_a_shared_page_does_not_learn_what_an_alias_hides(mc, maelle):
    new_page(mc, "Duc Sorval")
    page = new_page(maelle, "Pistes")
    write(mc, page, text="Voir [[Duc Sorval|l’inconnu]].")
    [field] = fragment(maelle, f"page-{page.ref}?edit").xpath("//textarea")
    assert field.text.strip() == "Voir l’inconnu."
    typed = {"text": f"page-{page.ref}-text", "value": "Voir l’inconnu. Vite."}
    late = maelle.tap("text", **typed, seen=version_of(""))
    assert (late.status_code, "Sorval" in text_of(late)) == (422, False)
    assert "Duc Sorval" in text_of(mc.get(f"page-{page.ref}?edit"))
    done(maelle.tap("text", **typed, seen=field.get("data-seen")))
    assert Page.objects.get(pk=page.pk).text == "Voir l’inconnu. Vite."


def test_a_rename_shows_in_the_list_and_on_cards_for_those_who_know_the_page(mc, maelle):
    def told(visitor):
        [line] = fragment(visitor, "carnet?q=taverne").xpath("//li//span/small/text()")
        return line, Card.objects.get(page=inn.ref).text

    zelie = new_page(mc, "Zélie", shown=True)
    inn = new_page(mc, "Taverne", "lieu", text="@Zélie sert, et [[Zélie|elle]] rit.", shown=True)
    write(mc, zelie, name="La duchesse")
    new, old = "La duchesse sert, et elle rit.", "Zélie sert, et elle rit."
    assert told(maelle) == (f"Lieu · {new}", new)
    done(mc.tap(f"page-{zelie.ref}-take-back"))
    assert (told(maelle), told(mc)) == ((f"Lieu · {old}", old), (f"Lieu · {new}", old))
