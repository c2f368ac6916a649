"""Takes screenshots of the demo campaign in WebKit or Firefox, and prints their paths."""

import argparse
import os
import re
import sys
import tempfile
import time
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
os.environ.pop("DATABASE_URL", None)
django.setup()

from django.core.management import call_command  # noqa: E402
from django.utils import translation  # noqa: E402

from tests.demo import new_demo  # noqa: E402
from tests.engines import drivers  # noqa: E402
from tests.engines.browsing import Browser  # noqa: E402
from tests.server import Server  # noqa: E402

SEATS = ("mc", "maelle", "corvin", "ysee", "odo")


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", choices=drivers.ENGINES)
    parser.add_argument(
        "views",
        nargs="+",
        metavar="SEAT[:PATH][>TAP…]",
        help=f"a seat among {', '.join(SEATS)}; a path below it, or from the root with a slash; "
        "the names of controls to tap. For instance mc:history, mc:/rules or 'ysee>Tirer>Lancer'",
    )
    parser.add_argument("--to", type=Path, default=Path(tempfile.gettempdir(), "tablee-screenshots"))
    parser.add_argument("--size", type=int, nargs=2, default=drivers.PHONE, metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--theme", choices=["dark", "light"], default="dark")
    parser.add_argument("--language", choices=["fr", "en"], default="fr")
    return parser.parse_args()


def shoot(browser, demo, view, file):
    place, *taps = view.split(">")
    seat, _, path = place.partition(":")
    browser.sit(getattr(demo, seat), path)
    for name in taps:
        browser.tap(name)
    # Nothing says what a tap should bring, so there is no condition to wait on.
    time.sleep(0.7)
    browser.wait("document.readyState === 'complete' && !document.querySelector('.htmx-request')")
    browser.driver.save_screenshot(file)
    print(file)


def main():
    options = arguments()
    if missing := drivers.missing(options.engine):
        sys.exit(f"Not installed: {', '.join(missing)}")
    options.to.mkdir(parents=True, exist_ok=True)
    call_command("migrate", verbosity=0)
    with translation.override(options.language):
        demo = new_demo()
    server = Server()
    server.start()
    with drivers.launch(options.engine) as driver:
        for number, view in enumerate(options.views, 1):
            browser = Browser(driver, server.url, options.size, options.language, options.theme)
            name = re.sub(r"\W+", "-", f"{options.engine} {number} {view} {options.size[0]} {options.theme}")
            shoot(browser, demo, view, options.to / f"{name}.png")
    server.stop()


if __name__ == "__main__":
    main()
