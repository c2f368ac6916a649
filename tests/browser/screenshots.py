"""`make screenshots` retakes the manual's pictures. With `ARGS="--all DIR"`, it takes every state instead."""

import argparse
import io
import os
from collections import deque
from itertools import product
from pathlib import Path

import django

os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DJANGO_ALLOW_ASYNC_UNSAFE="1")
os.environ.pop("DATABASE_URL", None)
django.setup()

from django.core.management import call_command  # noqa: E402
from django.test.utils import setup_test_environment  # noqa: E402
from django.utils import translation  # noqa: E402
from PIL import Image  # noqa: E402
from playwright.sync_api import sync_playwright  # noqa: E402

from sheets.actions import dice as server_dice  # noqa: E402
from sheets.models.seat import DEVICE_COOKIE  # noqa: E402
from tests.browser import chromium, states  # noqa: E402
from tests.browser.walks import WALKS  # noqa: E402
from tests.demo import new_demo  # noqa: E402
from tests.server import Server  # noqa: E402
from tests.television import link_of  # noqa: E402
from tests.visitor import sign_in  # noqa: E402

IMAGES = Path(__file__).parents[2] / "docs/images"
HEIGHTS = {320: 640, 390: 844, 768: 1024, 1366: 768}


class Studio:
    def __init__(self, browser, server):
        self.browser, self.server, self.faces = browser, server, deque()
        random_face = server_dice.face
        server_dice.face = lambda sides: self.faces.popleft() if self.faces else random_face(sides)

    def dice(self, *faces):
        self.faces.extend(faces)

    def open(self, seat, width, theme, language="fr"):
        device = {"viewport": {"width": width, "height": HEIGHTS[width]}, "has_touch": width < 1000}
        page = chromium.new_page(self.browser, device, color_scheme=theme, locale=language)
        page.context.add_cookies([{"name": DEVICE_COOKIE, "value": sign_in(seat), "url": self.server.url}])
        return states.visit(page, f"{self.server.url}/t/{seat.slug}/")

    def every_state(self, folder, widths, themes, languages, walks):
        for width, theme, language, (walk, seat, _routes) in product(widths, themes, languages, walks):
            # Each walk expects the empty database that a test gets.
            call_command("flush", interactive=False, reset_sequences=False, verbosity=0)
            with translation.override(language):
                demo = new_demo()
            page = self.open(getattr(demo, seat), width, theme, language)
            for name, _ in walk(page, demo, self.dice):
                page.screenshot(path=folder / f"{name}-{width}-{theme}-{language}.png")
            page.context.close()

    def manual(self):
        demo = new_demo()
        mc, phone = self.open(demo.mc, 1366, "dark"), self.open(demo.corvin, 390, "dark")
        for page in (mc, phone):
            states.click(page, "[data-hint] button")
        states.opened(phone, "#tile-advienne-que-pourra", "dialog[open] [value=CEL]")
        choice = phone.screenshot()
        self.dice(1, 3)
        miss = states.rolled(phone, "tirer").screenshot()
        mc.locator(".fate.open").wait_for()
        mc.locator("[data-local-connected]").wait_for()
        save(IMAGES / "mc.png", [mc.screenshot()])
        save(IMAGES / "player.png", [choice, miss, *self.sheet_and_page(demo.ysee)])
        states.click(phone, "#mirror .offer", "#mirror [id$=several-tries]")
        mc.goto(self.server.url + link_of(demo.mc))
        save(IMAGES / "television.png", [mc.screenshot()])

    def sheet_and_page(self, seat):
        phone = self.open(seat, 390, "light")
        states.click(phone, "[data-hint] button")
        sheet = states.tab(phone, "sheet").screenshot()
        states.click(phone, "[data-carnet][value=carnet]", "#carnet-list a:has(img)")
        phone.locator("[data-zoom] img").evaluate("picture => picture.decode()")
        return sheet, phone.screenshot()


def save(path, shots, gap=16):
    images = [Image.open(io.BytesIO(shot)) for shot in shots]
    step = images[0].width + gap
    row = Image.new("RGB", (step * len(images) - gap, images[0].height), "#6b6f76")
    for index, image in enumerate(images):
        row.paste(image, (index * step, 0))
    path.parent.mkdir(exist_ok=True)
    row.save(path, optimize=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="DIR")
    parser.add_argument("--widths", type=int, nargs="+", choices=HEIGHTS, default=list(HEIGHTS))
    parser.add_argument("--themes", nargs="+", default=["dark", "light"])
    parser.add_argument("--languages", nargs="+", default=["fr", "en"])
    parser.add_argument("--walks", nargs="+", choices=WALKS, default=list(WALKS))
    options = parser.parse_args()
    # As under pytest: some walks use Django's test client, whose host name must be allowed.
    setup_test_environment()
    call_command("migrate", verbosity=0)
    server = Server()
    server.start()
    with sync_playwright() as playwright:
        studio = Studio(chromium.launch(playwright), server)
        if options.all:
            walks = [WALKS[name] for name in options.walks]
            studio.every_state(options.all, options.widths, options.themes, options.languages, walks)
        else:
            studio.manual()
    server.stop()


if __name__ == "__main__":
    main()
