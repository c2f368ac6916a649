import errno
import logging
import shutil
from types import SimpleNamespace

import pytest
from django.db import OperationalError
from django.db.backends.utils import CursorWrapper
from django.test import Client

from sheets.actions import seats
from sheets.hosting import health, intake, rates
from sheets.hosting.rates import Rate
from sheets.models import Campaign

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def three_an_hour(settings, monkeypatch):
    settings.RATE_FACTOR = 1
    for name in ("CREATING", "IMPORTING", "JOINING", "WRONG_TOKENS", "ACTING", "READING", "FILES"):
        monkeypatch.setattr(rates, name, Rate(3, 3600))


def create(client, **options):
    return client.post("/new", {"name": "Brumes"}, **options)


def test_too_many_creations_get_a_human_answer_and_other_addresses_go_on(client):
    assert [create(client).status_code for _ in range(4)] == [302, 302, 302, 429]
    refused = client.post("/demo")
    assert "Réessaie dans 20 minutes" in refused.text
    assert 0 < int(refused["Retry-After"]) <= 1200
    assert Campaign.objects.count() == 3
    assert create(client, REMOTE_ADDR="192.0.2.7").status_code == 302


def test_guessing_the_passphrase_is_limited_too(client, settings):
    settings.PASSPHRASE = "sésame"
    assert [create(client).status_code for _ in range(4)] == [422, 422, 422, 429]


def test_joining_is_limited(client):
    path = f"/join/{seats.create_campaign(name='Brumes', device=None).campaign.invitation}"
    assert [client.post(path, {"name": "Odo"}).status_code for _ in range(4)] == [302, 302, 302, 429]


def test_importing_is_limited(client):
    assert [client.post("/import").status_code for _ in range(4)] == [422, 422, 422, 429]


def test_a_seats_exports_are_limited_apart_from_its_pages(client):
    seat = create(client).url
    assert [client.get(f"{seat}export-pack").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert client.get(seat).status_code == 200


def test_good_tokens_are_free_and_wrong_ones_close_the_door_to_all(client):
    good = f"/enter/{seats.new_link(seats.create_campaign(name='Brumes', device=None))}"
    assert {client.get(good).status_code for _ in range(10)} == {200}
    tried = [client.get(path).status_code for path in ("/enter/a", "/join/b", "/enter/c", "/join/d", good)]
    assert tried == [404, 404, 404, 429, 429]


def test_a_seat_that_acts_too_fast_stops_neither_its_reading_nor_its_neighbour(client):
    mine, other = create(client).url, create(client).url

    def note(seat, **options):
        return client.post(f"{seat}note", {"text": "Brume", "to": "mc"}, headers=HTMX, **options)

    assert {note(mine, REMOTE_ADDR="192.0.2.7").status_code for _ in range(3)} == {200}
    assert note(mine, REMOTE_ADDR="192.0.2.7").text.startswith("Trop de demandes")
    assert client.get(f"{mine}updates", REMOTE_ADDR="192.0.2.7").status_code == 200
    assert note(other, REMOTE_ADDR="192.0.2.7").status_code == note(mine).status_code == 200


@pytest.mark.parametrize(
    ("path", "most"),
    [
        ("/new", intake.FORM),
        ("/t/abc/text", intake.FORM),
        ("/t/abc/portrait-3", intake.UPLOAD),
        ("/t/abc/import", intake.UPLOAD),
        ("/import", intake.ARCHIVE),
    ],
)
def test_too_large_a_body_is_refused_unread(client, path, most):
    refused = client.post(path, CONTENT_LENGTH=str(most + 1), headers=HTMX)
    assert (refused.status_code, "trop gros" in refused.text) == (413, True)


@pytest.mark.parametrize("path", ["/", "/enter/wrong", "/nowhere"])
def test_every_page_forbids_inline_code_and_keeps_its_path_out_of_referers(client, path):
    response = client.get(path)
    policy = response["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert response["Referrer-Policy"] == "strict-origin"


def test_a_crash_on_a_personal_link_logs_no_token(monkeypatch, caplog):
    def crash(self, sql, params=None):
        raise RuntimeError("while serving /join/s3cret_-2")

    with monkeypatch.context() as broken:
        broken.setattr(CursorWrapper, "execute", crash)
        assert Client(raise_request_exception=False).get("/enter/s3cret_-1").status_code == 500
    console = next(handler for handler in logging.getLogger().handlers if handler.name == "console")
    logged = console.format(caplog.records[-1])
    assert "RuntimeError" in logged
    assert "s3cret" not in logged


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (OperationalError("disk I/O error"), "n’arrive pas à lire"),
        (OSError(errno.ENOSPC, "full"), "est plein"),
    ],
)
def test_failing_storage_is_explained(client, monkeypatch, error, message):
    def fail(*args, **kwargs):
        raise error

    monkeypatch.setattr(seats, "create_campaign", fail)
    response = create(client, headers=HTMX)
    assert (response.status_code, message in response.text) == (503, True)
    assert client.get("/healthz").status_code == 200


def test_healthz_fails_on_a_full_disk_before_anyone_has_tried_to_write(client, monkeypatch):
    monkeypatch.setattr(health, "connection", SimpleNamespace(vendor="sqlite"))
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=4096))
    response = client.get("/healthz")
    assert (response.status_code, response.text) == (503, "disk full\n")
