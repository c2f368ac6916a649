"""One request to a webhook, and what its answer means. No error leaves here, since it could hold the URL."""

import json
import math
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from django.conf import settings

from sheets.models.discord import Address

if TYPE_CHECKING:
    import httpx

TIMEOUT_SECONDS = 10
LONGEST_WAIT_SECONDS = 24 * 3600
MOST_BYTES = 200_000

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, LOCKED_THREAD, NEEDS_THREAD = 10003, 10008, 160005, 220001


class Outcome(Enum):
    DONE = auto()
    # Worth another try.
    LIMITED = auto()
    DOWN = auto()
    # This message alone is lost.
    MESSAGE_GONE = auto()
    REJECTED = auto()
    # No message can get through.
    GONE = auto()
    FORUM = auto()
    REFUSED = auto()


@dataclass(frozen=True)
class Answer:
    outcome: Outcome
    # For the log: a status, or the class of an error.
    cause: str
    body: dict[str, Any] = field(default_factory=dict, repr=False)
    # The seconds to leave before the next request, and whether that holds for every webhook.
    wait: float = 0
    is_global: bool = False

    @property
    def message_id(self) -> str:
        found = str(self.body.get("id", ""))
        return found if re.fullmatch("[0-9]{1,20}", found) else ""


class Client:
    def __init__(self) -> None:
        self._http: httpx.Client | None = None

    def close(self) -> None:
        if self._http:
            self._http.close()

    def check(self, address: Address) -> Answer:
        return self._request("GET", address)

    def post(self, address: Address, embed: dict[str, Any]) -> Answer:
        return self._request("POST", address, embed=embed)

    def edit(self, address: Address, message: str, embed: dict[str, Any]) -> Answer:
        return self._request("PATCH", address, f"/messages/{message}", embed)

    def delete(self, address: Address, message: str) -> Answer:
        return self._request("DELETE", address, f"/messages/{message}")

    def _request(
        self, method: str, address: Address, path: str = "", embed: dict[str, Any] | None = None
    ) -> Answer:
        # Here, so that a server on which no table uses Discord never loads it.
        import httpx

        self._http = self._http or httpx.Client(
            timeout=TIMEOUT_SECONDS,
            follow_redirects=False,
            headers={"User-Agent": f"DiscordBot (Tablee, {settings.RELEASE})"},
            # The machine's proxy and certificates are for the way out, not for a local stand-in.
            trust_env=settings.DISCORD_URL.startswith("https:"),
        )
        url = f"{settings.DISCORD_URL}/api/webhooks/{address.hook}/{address.token}{path}"
        query = {"wait": "true"} if method == "POST" else {}
        if address.thread and method != "GET":
            query["thread_id"] = address.thread
        message = {"embeds": [embed], "allowed_mentions": {"parse": []}} if embed else None
        try:
            with self._http.stream(method, url, params=query, json=message) as response:
                return _answer(response, _body(response))
        except httpx.HTTPError as error:
            return Answer(Outcome.DOWN, type(error).__name__)


def _body(response: "httpx.Response") -> dict[str, Any]:
    """httpx's timeout is for each read, so an endless answer needs bounds of its own."""
    received, deadline = b"", time.monotonic() + TIMEOUT_SECONDS
    for chunk in response.iter_bytes():
        received += chunk
        if len(received) > MOST_BYTES or time.monotonic() > deadline:
            return {}
    with suppress(ValueError):
        if isinstance(body := json.loads(received), dict):
            return body
    return {}


def _answer(response: "httpx.Response", body: dict[str, Any]) -> Answer:
    headers, outcome = response.headers, _outcome(response.status_code, body.get("code"))
    cause = f"status {response.status_code}"
    spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0
    asked = _seconds(body.get("retry_after")) or _seconds(headers.get("Retry-After"))
    # A 429 that is not JSON is Cloudflare's, and is about this machine's address.
    is_global = outcome is Outcome.LIMITED and (body.get("global") is True or not body)
    return Answer(outcome, cause, body, asked or wait, is_global)


def _outcome(status: int, code: object) -> Outcome:
    if 200 <= status < 300:
        return Outcome.DONE
    if status == 429:
        return Outcome.LIMITED
    if status == 408 or not 400 <= status < 500:
        return Outcome.DOWN
    if code == UNKNOWN_MESSAGE:
        return Outcome.MESSAGE_GONE
    if code == NEEDS_THREAD:
        return Outcome.FORUM
    if status == 403 or code in (UNKNOWN_CHANNEL, LOCKED_THREAD):
        return Outcome.REFUSED
    return Outcome.GONE if status in (401, 404) else Outcome.REJECTED


def _seconds(value: Any) -> float:
    try:
        seconds = float(value)
    except (TypeError, ValueError):
        return 0
    return min(seconds, LONGEST_WAIT_SECONDS) if math.isfinite(seconds) and seconds > 0 else 0
