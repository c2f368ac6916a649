"""A player names a page that is hidden from them, and the MC merges the two."""

import pytest

from sheets.actions.chronique import write_chapter
from sheets.archive.export import export_campaign
from sheets.models import Card, Page
from sheets.models.scenes import ScenePage
from sheets.models.tokens import version_of
from tests.archive.files import bring, written
from tests.carnet import done, fragment, links, listed, new_page, picture_file, write


@pytest.fixture
def corbin(mc):
    return new_page(mc, "Maître Corbin", text="Un notaire.", secret="Il est véreux.")


def read(visitor, page):
    return " ".join(fragment(visitor, f"page-{page.ref}").text_content().split())


def merge(visitor, twin, kept):
    return visitor.tap(f"page-{twin.ref}-merge", into=kept.ref)


def test_only_the_mc_is_told_on_both_pages_with_what_players_would_learn(mc, odo, corbin):
    assert "en double" not in read(mc, corbin)
    twin = new_page(odo, "maitre corbin")
    for page in (corbin, twin):
        assert "Page en double" in read(mc, page)
        assert f"{odo.seat.name} connaîtra ta page" in read(mc, page)
    assert fragment(mc, "carnet").text_content().count("en double") == 2
    assert "en double" not in read(odo, twin) + fragment(odo, "carnet").text_content()
    done(odo.tap(f"page-{twin.ref}-show"))
    assert "Toute la table connaîtra ta page" in read(mc, corbin)


def test_rolls_theories_mentions_and_texts_move_to_the_mcs_page(demo, dice, mc, odo, maelle, corbin):
    dice(5, 5)
    fields = {"move": "negocier", "subject": "maitre corbin", "new_page": "subject"}
    card = done(odo.tap(f"pj-{odo.seat.pj.ref}-roll", **fields))
    twin = Page.objects.get(name="maitre corbin")
    write(odo, twin, text="Il ment.")
    write(mc, twin, secret="Ils brûlent.")
    done(odo.tap(f"import-picture-{twin.ref}", image=picture_file()))
    done(maelle.tap(f"page-{twin.ref}-theory", text="Il a peur de @maitre corbin."))
    diary = new_page(odo, "Journal", text="Revoir @maitre corbin.")
    post = done(odo.tap("post", text="Où est @maitre corbin ?", to="table"))

    done(merge(mc, twin, corbin))
    assert listed(maelle, "q=corbin&kind=pnj") == ["Maître Corbin"]
    seen = read(maelle, corbin)
    for words in ("Un notaire.", "Négocier", "Il a peur", f"{odo.seat.pj.name} · séance", "Il ment."):
        assert words in seen
    assert "véreux" not in seen
    assert "brûlent" not in seen
    assert "Il est véreux. Ils brûlent." in read(mc, corbin)
    assert corbin.pictures.count() == 1
    assert [each.ref for each in Card.objects.get(ref=card).filings] == [corbin.ref]
    assert links(odo, diary) == [("maitre corbin", f"page-{corbin.ref}")]
    assert f'href="page-{corbin.ref}"' in maelle.get(f"card-{post}").text
    bring(written(export_campaign, demo.mc))
    assert Page.objects.filter(name="Maître Corbin", revealed=True).count() == 2


def test_a_summary_leads_to_the_mcs_page_once_its_twin_is_merged(demo, mc, odo):
    twin = new_page(odo, "maitre corbin", shown=True)
    write_chapter(
        demo.mc, None, session=2, field="summary", value="Voir @maitre corbin.", seen=version_of("")
    )
    corbin = new_page(mc, "Corbin")
    write(mc, corbin, name="Maître Corbin")
    assert f'href="page-{twin.ref}"' in odo.get("recap-2").text
    done(merge(mc, twin, corbin))
    assert f'href="page-{corbin.ref}"' in odo.get("recap-2").text


def test_the_news_of_a_theory_follows_it_to_the_mcs_page(mc, odo, corbin):
    twin = new_page(odo, "maitre corbin")
    done(odo.tap(f"page-{twin.ref}-theory", text="Il ment."))
    done(merge(mc, twin, corbin))
    assert f'href="page-{corbin.ref}" data-carnet>Nouvelle théorie' in mc.get().text


def test_a_private_page_tells_only_its_author_and_keeps_a_long_text_whole(mc, odo, maelle, corbin):
    text = " ".join(f"mot{number}" for number in range(900))
    done(merge(mc, new_page(odo, "maitre corbin", text=text), corbin))
    assert " ".join(each.text for each in corbin.theories.order_by("ref")) == text
    assert max(len(each.text) for each in corbin.theories.all()) <= 2_000
    assert (listed(odo, "q=corbin"), listed(maelle, "q=corbin")) == (["Maître Corbin"], [])


def test_the_mcs_page_takes_its_twins_part_in_a_scene(demo, mc, odo, corbin):
    twin = new_page(odo, "maitre corbin")
    link = ScenePage.objects.filter(campaign=demo.campaign).first()
    ScenePage.objects.filter(pk=link.pk).update(page=twin)
    done(merge(mc, twin, corbin))
    assert ScenePage.objects.get(page=corbin).scene_id == link.scene_id


def test_pages_that_are_no_longer_twins_stay_apart(mc, odo, corbin):
    twin = new_page(odo, "maitre corbin")
    assert merge(odo, twin, corbin).status_code == 404
    write(odo, twin, name="Le notaire")
    assert "ne sont plus en double" in merge(mc, twin, corbin).text
    assert listed(odo, "q=notaire") == ["Le notaire"]
