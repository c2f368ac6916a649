"""Carnets to measure on."""

from sheets import limits
from sheets.actions.carnet import showing
from sheets.actions.carnet.pages import new_page
from sheets.actions.carnet.pictures import store_picture
from sheets.actions.demo.carnet import harbour_picture
from sheets.actions.journal import mc_action
from sheets.models import Page
from tests.bench import campaigns

PAGES_PER_WRITE = 100
PROSE = "La brume monte du port, et personne ne dit ce que le navire décharge. " * 25


def fill_carnet(host, count, picture=None):
    """Each page mentions the one before, and the table knows every other one."""

    before = {}

    def fill(write, numbers):
        nonlocal before
        for number in numbers:
            texts = {"text": f"{PROSE}[[Page {number - 1}]]", "secret": PROSE, "mentions": before}
            page = new_page(write, f"Page {number}", kind="pnj", revealed=number % 2 == 0, **texts)
            before = {str(page.ref): [page.key]}
            if picture and number <= limits.PICTURES:
                store_picture(write, page, picture)

    for first in range(1, count + 1, PAGES_PER_WRITE):
        mc_action(fill)(host, None, range(first, min(first + PAGES_PER_WRITE, count + 1)))


def table_with_pages(count):
    """After some play, in which two of its illustrated pages were shown."""
    table = campaigns.new_table()
    fill_carnet(table[0], count, harbour_picture())
    campaigns.play_until(table, campaigns.last_entry(table[0]) + 40)
    for page in Page.objects.visible_to(table[0])[:2]:
        showing.show_page(table[0], None, page=page.ref)
    return table
