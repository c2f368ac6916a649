"""Discord's webhook routes on loopback, with the limits that its documentation states."""

import json
import re
import threading
import time
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

HOOK, OTHER_HOOK = "123456789012345678", "223456789012345678"
TOKEN = "Zx9_made-up" + "k" * 56 + "_"
URL = f"https://discord.com/api/webhooks/{HOOK}/{TOKEN}"
# In `faults`: the request is carried out, and the connection closes before its answer.
LOST = "lost"


def units(text):
    return len(text.encode("utf-16-le")) // 2


def is_within_limits(message):
    embeds, content = message.get("embeds", []), message.get("content", "")
    texts = []
    for embed in embeds:
        fields = embed.get("fields", [])
        if len(fields) > 25:
            return False
        texts += [(embed.get("title", ""), 256), (embed.get("description", ""), 4096)]
        texts += [(embed.get("footer", {}).get("text", ""), 2048)]
        texts += [pair for each in fields for pair in ((each["name"], 256), (each["value"], 1024))]
    total = sum(units(text) for text, _ in texts)
    fits = all(units(text) <= most for text, most in [*texts, (content, 2000)])
    return fits and len(embeds) <= 10 and total <= 6000 and bool(total or content)


class StandIn:
    def __init__(self):
        self.hooks = {HOOK, OTHER_HOOK}
        self.forum = False
        # So many requests in so many seconds, for each webhook.
        self.rate = 1000, 1.0
        # What the next requests get instead of their answer: a status, a body and headers, or `LOST`.
        self.faults = deque()
        self.down = False
        # While it is clear, requests hang.
        self.answering = threading.Event()
        self.answering.set()
        self.requests, self.messages, self.pings = [], {}, 0
        self._ids, self.windows, self._lock = count(10**18), {}, threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def embeds(self):
        with self._lock:
            return [message["embeds"][0] for message in self.messages.values()]

    @property
    def texts(self):
        """The channel, oldest first, with plain spaces."""
        said = (f"{embed['title']}\n{embed.get('description', '')}".strip() for embed in self.embeds)
        return [re.sub("[\u00a0\u202f]", " ", text) for text in said]

    @property
    def methods(self):
        return [request.method for request in self.requests]

    @property
    def statuses(self):
        return [request.status for request in self.requests]

    def answer(self, method, target, body):
        parts = urlsplit(target)
        query = dict(parse_qsl(parts.query))
        request = SimpleNamespace(method=method, path=parts.path, query=query, body=body, status=None)
        self.requests.append(request)
        self.answering.wait()
        with self._lock:
            fault = self.faults.popleft() if self.faults else (503, None, {}) if self.down else None
            answer = fault if fault not in (None, LOST) else self._limited(request)
            request.status = answer[0]
        return None if fault == LOST else answer

    def _limited(self, request):
        route = re.fullmatch(r"/api/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+))?", request.path)
        if not route or route[1] not in self.hooks:
            return 404, {"code": 10015}, {}
        if route[2] != TOKEN:
            return 401, {"code": 50027}, {}
        (most, seconds), now = self.rate, time.monotonic()
        ends, used = self.windows.get(route[1], (0, 0))
        ends, used = self.windows[route[1]] = (ends, used + 1) if now < ends else (now + seconds, 1)
        headers = {"X-RateLimit-Remaining": max(most - used, 0), "X-RateLimit-Reset-After": ends - now}
        if used > most:
            return 429, {"retry_after": ends - now, "global": False}, headers
        return *self._carry_out(request, route[3]), headers

    def _carry_out(self, request, message):
        if request.method == "GET":
            return 200, {"name": "Le Héraut", "token": TOKEN}
        if self.forum and "thread_id" not in request.query:
            return 400, {"code": 220001}
        if request.method != "POST" and message not in self.messages:
            return 404, {"code": 10008}
        if request.method == "DELETE":
            del self.messages[message]
            return 204, None
        if not is_within_limits(request.body):
            return 400, {"code": 50035}
        self.pings += request.body.get("allowed_mentions") != {"parse": []}
        message = message or str(next(self._ids))
        self.messages[message] = request.body
        waits = request.method == "PATCH" or request.query.get("wait") == "true"
        return (200, {"id": message}) if waits else (204, None)


class _Handler(BaseHTTPRequestHandler):
    def handle(self):
        # A relay that is stopped does not wait for its answer.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.stand_in.answer(self.command, self.path, json.loads(sent or "null"))
        if answer:
            status, body, headers = answer
            content = b"" if body is None else json.dumps(body).encode()
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(content)}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    do_POST = do_PATCH = do_DELETE = do_GET

    def log_message(self, *arguments):
        pass
