"""A program written against a release keeps working: same routes, methods, fields and headers."""

import re
import sys

import pytest
from django.http.request import HttpHeaders
from django.utils.datastructures import MultiValueDict
from websockets.sync.client import connect

from sheets.hosting.auto_backup.watcher import watcher
from sheets.models.seat import DEVICE_COOKIE
from tests.release.lists import released
from tests.release.stories import Program, Step, read_stories

STORIES = read_stories()
STEPS = [step for steps in STORIES.values() for step in steps if step.method not in ("AS", "LET")]


@pytest.fixture
def read(monkeypatch):
    """The names of the fields and headers that the server looks up."""
    names = set()

    def watch(kind, method):
        original = getattr(kind, method)

        def watched(self, name, *arguments):
            # Parsing a request looks each field up too, to file it.
            if sys._getframe(1).f_code.co_name != "setlistdefault":
                names.add(name)
            return original(self, name, *arguments)

        monkeypatch.setattr(kind, method, watched)

    for method in ("__getitem__", "__contains__", "getlist"):
        watch(MultiValueDict, method)
    watch(HttpHeaders, "__getitem__")
    return names


@pytest.fixture
def backups(monkeypatch, settings, tmp_path):
    """A test's own database cannot be backed up. tests/hosting makes real backups."""
    settings.DATA = tmp_path
    (tmp_path / "backups").mkdir()
    file = tmp_path / "backups/20300101-120000-by-hand.sqlite3"
    monkeypatch.setattr(watcher, "back_up_now", lambda wait_seconds: file.touch())


@pytest.mark.slow
@pytest.mark.both_databases
@pytest.mark.parametrize("title", STORIES)
def test_released_requests_get_their_released_answers(db, read, discord, backups, title):
    program = Program(read)
    for step in STORIES[title]:
        program.play(step)


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        (Step("GET", "no-such-route", "200"), "404"),
        (Step("GET", "clocks", "200"), "405"),
        (Step("POST", "clocks", "200", "writes", ["name=Marée & size=4 & colour=red"]), "not read"),
        (Step("GET", "updates", "200", "", ["> Tablee-Colour: red"]), "not read"),
        (Step("GET", "updates", "200", "", ["< Tablee-Colour"]), "not sent"),
        (Step("GET", "updates", "200", "writes"), "the journal"),
    ],
)
def test_a_lost_route_method_field_header_or_effect_is_noticed(db, read, step, fault):
    with pytest.raises(AssertionError, match=fault):
        Program(read).play(step)


def test_the_requests_cover_every_released_route_and_header():
    paths = [step.path if step.path[0] == "/" else f"/t/0/{step.path.strip('.')}" for step in STEPS]
    paths = [re.sub(r"\{\w+\}", "0", path.partition("?")[0]) for path in paths]
    for route in released("routes"):
        pattern = re.sub(r"<slug:\w+>", "[a-z0-9-]+", re.sub(r"<int:\w+>", "[0-9]+", route))
        assert any(re.fullmatch(pattern, path) for path in paths), route
    headers = {line.partition(":")[0] for step in STEPS for line in (*step.marked("<"), *step.marked(">"))}
    assert set(released("headers")) <= headers


def test_the_socket_catches_up_from_a_bare_entry_number_in_its_language(live, read):
    program = Program(read)
    program.sit(12)
    since = program.last_entry()
    program.play(Step("POST", "pj-14-roll", "200", "writes", ["move=negocier & face-1=6 & face-2=5"]))
    with connect(
        f"ws://127.0.0.1:{live.port}/t/{program.seat.slug}/live?screen=pj-14&since={since}&language=en",
        origin=live.url,
        additional_headers={"Cookie": f"tablee_device={program.client.cookies[DEVICE_COOKIE].value}"},
        proxy=None,
    ) as socket:
        update = socket.recv(10)
    assert f'id="c{program.values["card"]}"' in update
    assert f'data-entry="{since + 1}"' in update
    assert "success" in update.lower()
