"""The sharing section of the host's page, on the real server, with a stand-in for cloudflared."""

import os
import signal

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.test_accessibility import AXE, SIDEWAYS, SMALL_TARGETS, VIOLATIONS, needs_axe
from tests.hosting.hosts import link_in, opened
from tests.hosting.machines import Machine
from tests.hosting.tunnels import CLOUDFLARE, Tunnels

NARROW = {"viewport": {"width": 320, "height": 640}}
# A new try waits for its pause, then for Caddy.
PATIENCE = 60_000


@pytest.fixture
def machine(tmp_path):
    machine = Machine(tmp_path / "machine")
    yield machine
    machine.switch_off()


def faults(page):
    page.evaluate(AXE.read_text())
    return [*page.evaluate(VIOLATIONS, None), *page.evaluate(SMALL_TARGETS), *page.evaluate(SIDEWAYS, "200%")]


@needs_axe
@pytest.mark.slow
def test_open_pages_follow_the_tunnel_and_are_accessible_in_each_state(browser, machine):
    tunnels = Tunnels(machine)
    first, second = map(tunnels.address, CLOUDFLARE[:2])
    page = chromium.new_page(browser, NARROW)
    page.goto(link_in(opened(machine).output))
    seats = page.context.new_page()
    seats.goto(machine.demo()["MC"])
    seats.get_by_role("button", name="Entrer").click()
    chromium.wait_until_live(seats)
    seats.goto(seats.url + "seats")
    invitation = seats.get_by_label("Lien d’invitation")
    token = invitation.input_value().rpartition("/")[2]

    page.get_by_role("button", name="Jouer à distance").click()
    expect(page.get_by_text("l’un de ces deux programmes")).to_be_in_viewport()
    assert faults(page) == []

    tunnels.install("cloudflared")
    tunnels.behave(refusal="failed to request quick Tunnel")
    page.get_by_role("button", name="Jouer à distance").click()
    page.get_by_text("Ce que dit le programme").click(timeout=PATIENCE)
    assert faults(page) == []

    tunnels.behave()
    expect(page.locator("#address")).to_have_value(first, timeout=PATIENCE)
    os.kill(tunnels.running()[0], signal.SIGKILL)
    expect(page.locator("#address")).to_have_value(second, timeout=PATIENCE)
    expect(page.get_by_text("L’adresse a changé")).to_be_visible()
    expect(invitation).to_have_value(f"{second}/join/{token}")
    assert faults(page) == []
    page.context.close()
