import asyncio
import threading

import pytest
from a2wsgi import WSGIMiddleware

from sheets.hosting import intake

CHUNKED = (b"transfer-encoding", b"chunked")
CLOSE = (b"connection", b"Close")


class Site:
    """One thread behind the intake, as the smallest server that a slow client could hold up."""

    def __init__(self):
        self.seen = []
        # How many parts were still to come when the last answer began.
        self.unread = None
        self.finished = threading.Event()
        self.application = intake.Intake(WSGIMiddleware(self._page, workers=1))

    def _page(self, environ, start_response):
        no_room = environ["asgi.scope"].get(intake.NO_ROOM, False)
        self.seen.append((int(environ.get("CONTENT_LENGTH", 0)), environ["wsgi.input"].read(), no_room))
        start_response("200 OK", [])
        yield from [b"page"] * 100
        self.finished.set()

    async def post(self, header, *parts, path="/new", reads=True, also=(), version="1.1"):
        """Sends `parts`, then goes silent. None disconnects, a float is a pause, and b"" ends the body."""
        waiting, answer = list(parts), []

        async def receive():
            if waiting and isinstance(waiting[0], float):
                await asyncio.sleep(waiting.pop(0))
            if not waiting:
                await asyncio.Future()
            part = waiting.pop(0)
            if part is None:
                return {"type": "http.disconnect"}
            return {"type": "http.request", "body": part, "more_body": bool(part)}

        async def send(message):
            if not answer:
                self.unread = len(waiting)
            answer.append(message)
            if not reads:
                await asyncio.Future()

        scope = {"type": "http", "method": "POST", "path": path, "query_string": b"", "http_version": version}
        await self.application(scope | {"headers": [header, *also]}, receive, send)
        return answer[0]["status"]


def length(size):
    return b"content-length", b"%d" % size


def run(coroutine):
    # In a thread of its own, since Playwright keeps an event loop running in the main one.
    results = []
    thread = threading.Thread(target=lambda: results.append(asyncio.run(coroutine)), daemon=True)
    thread.start()
    thread.join(30)
    return results[0]


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(intake, "DISCARD_SECONDS", 0.01)
    return Site()


@pytest.mark.parametrize("size", [1, intake.BLOCK, 3 * intake.BLOCK + 1])
def test_a_body_arrives_whole_with_its_length(site, size):
    body = (bytes(range(251)) * size)[:size]
    assert run(site.post(CHUNKED, *filter(None, [body[:1], body[1:]]), b"")) == 200
    assert site.seen == [(size, body, False)]


@pytest.mark.parametrize("ending", [[None], []], ids=["cut", "silent"])
def test_half_a_form_is_never_acted_on(site, monkeypatch, ending):
    monkeypatch.setattr(intake, "TIMEOUT_SECONDS", 0.05)
    assert run(site.post(length(8), b"delta=1", *ending)) == 408
    assert site.seen == []


def test_too_large_a_body_is_not_waited_for(site):
    run(site.post(length(intake.FORM + 1)))
    run(site.post(CHUNKED, bytes(intake.FORM), b"x"))
    assert [size for size, _, _ in site.seen] == [intake.FORM + 1] * 2


@pytest.mark.parametrize(
    ("header", "path"),
    [(length(intake.FORM + 1), "/new"), (CHUNKED, "/new"), (length(intake.ARCHIVE), "/import")],
    ids=["too large", "found too large", "no room"],
)
def test_what_has_come_of_a_refused_body_is_discarded_before_the_answer(site, monkeypatch, header, path):
    monkeypatch.setattr(intake, "ALL_UPLOADS", 0)
    start = [bytes(intake.FORM + 1)] if header == CHUNKED else []
    run(site.post(header, *start, b"the rest", b"", path=path))
    assert site.unread == 0
    assert b"the rest" not in site.seen[0][1]


@pytest.mark.parametrize(
    ("connection", "unread"),
    [({}, 1), ({"also": [CLOSE]}, 0), ({"version": "1.0"}, 0)],
    ids=["kept alive", "closing", "HTTP 1.0"],
)
def test_a_slow_refused_body_is_waited_for_only_if_its_connection_will_close(site, connection, unread):
    run(site.post(length(intake.FORM + 1), 0.2, b"", **connection))
    assert site.unread == unread


@pytest.mark.parametrize("ending", [[None], []], ids=["cut", "silent"])
def test_a_refused_body_that_never_ends_is_still_answered(site, monkeypatch, ending):
    monkeypatch.setattr(intake, "TIMEOUT_SECONDS", 0.05)
    run(site.post(length(intake.FORM + 1), b"x", *ending, also=[CLOSE]))
    assert site.seen == [(intake.FORM + 1, b"", False)]


def test_stalled_uploads_take_bounded_room_and_never_hold_up_play(site):
    async def scene():
        upload = {"header": length(intake.ARCHIVE), "path": "/import"}
        room = intake.ALL_UPLOADS // intake.ARCHIVE
        stalled = [asyncio.create_task(site.post(**upload)) for _ in range(room)]
        await asyncio.sleep(0)
        await site.post(**upload)
        await site.post(length(4), b"roll", b"")
        for task in stalled:
            task.cancel()
        await asyncio.wait(stalled)
        await site.post(CHUNKED, b"zip", b"", path="/import")

    run(scene())
    assert site.seen == [(intake.ARCHIVE, b"", True), (4, b"roll", False), (3, b"zip", False)]


def test_a_client_that_never_reads_gives_its_thread_back(site, monkeypatch):
    monkeypatch.setattr(intake, "TIMEOUT_SECONDS", 0.05)
    run(site.post(length(0), b"", reads=False))
    assert site.finished.is_set()
