from playwright.sync_api import expect

from sheets.hosting import host_key
from sheets.hosting.auto_backup.watcher import Watcher


def test_the_host_sees_a_backup_end_then_gets_back_in_as_the_mc(demo, open_page, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Watcher, "is_busy", True)
        page = open_page(path=f"/host/enter/{host_key.secret()}")
        expect(page.get_by_text("Sauvegarde en cours")).to_be_visible()
    expect(page.get_by_role("button", name="Sauvegarder maintenant")).to_be_visible()
    expect(page.locator("#backups[data-refetch]")).to_have_count(0)

    page.get_by_role("button", name="Entrer comme MC").click()
    page.wait_for_url(f"**/t/{demo.mc.slug}/")
