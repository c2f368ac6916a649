from playwright.sync_api import expect

from tests.archive.vaults import pages_of


def test_a_carnet_goes_out_as_a_zip_and_comes_back_after_a_preview(demo, open_page, tmp_path):
    page = open_page(demo.mc, "data")
    with page.expect_download() as download:
        page.get_by_role("link", name="Le Carnet, en Markdown").click()
    download.value.save_as(tmp_path / "carnet.zip")
    (tmp_path / "Tom.md").write_text("Rôde à [[La Vieille Darse]].")

    page.get_by_role("link", name="Importer des notes Markdown").click()
    page.wait_for_url("**/import-carnet")
    page.get_by_label("Fichiers à importer").set_input_files([tmp_path / "Tom.md"] * 101)
    expect(page.get_by_role("alert")).to_contain_text("Au-delà de 100 fichiers")
    page.get_by_label("Fichiers à importer").set_input_files([tmp_path / "carnet.zip", tmp_path / "Tom.md"])
    page.get_by_role("button", name="Voir l’aperçu").click()
    page.get_by_label("Garder les deux").check()
    assert "Tom" not in pages_of(demo.mc)
    page.get_by_role("button", name="Importer dans le Carnet").click()

    page.get_by_role("link", name="Tom").click()
    expect(page.get_by_role("link", name="La Vieille Darse (2)", exact=True)).to_be_visible()
