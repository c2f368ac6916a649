"""Six devices that play, by tapping what their cards offer, and count what fails to reach them."""

import asyncio
import html
import json
import random
import re
import time
from collections import Counter

from tests.bench.devices import Device
from tests.bench.screens import cards_in, entry_of, versions_in

PATIENCE_SECONDS = 5
ROLLS = (
    {"move": "advienne-que-pourra", "attribute": "SOL"},
    {"move": "en-imposer", "attribute": "TEM"},
    {"move": "negocier"},
    {"move": "sortir-la-lame", "weapon": 0},
    {"move": "tirer", "weapon": 1},
    {"move": "acheter"},
)
# Each step that a card may offer, and how often a player takes it.
STEPS = {"destin": 0.6, "choose": 1, "damage": 1, "keep": 0.5}
_TAP = re.compile(r'id="c\d+-(?:to-|option-|damage"|keep")[^>]*hx-post="(card-\d+-(\w+))"([^>]*)>')


class Table:
    """`devices` starts with the MC's. `weapons` has the refs of each player's two."""

    def __init__(self, devices, weapons, seed):
        self.devices, self.weapons = devices, weapons
        self.random = random.Random(seed)
        self.played, self.sizes = Counter(), []
        self.missed = 0
        self._player, self._card, self._chosen = None, None, False

    async def open(self):
        for device in self.devices:
            await device.listen()
            device.screen.apply((await asyncio.wait_for(device.inbox.get(), 60))[1])

    async def act(self, *, roll=None, absent=None):
        """One action, and the seconds until its last screen has it. `absent` is offline meanwhile."""
        device, kind, path, form = self._roll(roll) if roll else self._next_action()
        if absent:
            await absent.hang_up()
        await device.reach()
        start = time.perf_counter()
        answer = await device.request(path, form)
        if absent:
            await absent.listen()
        # Nothing is parsed until each screen has had a message, so that parsing delays none.
        first = await self._first_messages()
        update = answer.text
        assert answer.status == 200, f"{path} {form} was answered {answer.status}: {update[-300:]}"
        card = int(answer.headers["tablee-done"])
        assert card, f"{path} {form} changed no card"
        self._card = cards_in(update)[card] if device is self._player else None
        self.played[kind] += 1
        pairs = zip(self.devices, first, strict=True)
        return max([await self._arrival(*pair, f"c{card}", entry_of(update)) for pair in pairs]) - start

    async def _first_messages(self):
        return [await _next_message(device) for device in self.devices]

    async def _arrival(self, device, message, card, entry):
        while message:
            at, update = message
            device.screen.apply(update)
            if versions_in(update).get(card, 0) >= entry:
                self.sizes.append(len(update.encode()))
                return at
            message = await _next_message(device)
        self.missed += 1
        return time.perf_counter()

    def _next_action(self):
        offered = {}
        for path, kind, rest in _TAP.findall(self._card or ""):
            values = re.search(r"hx-vals='([^']*)'", rest)
            offered.setdefault(kind, (path, json.loads(html.unescape(values[1])) if values else {}))
        if self._chosen:
            offered.pop("choose", None)
        for kind, chance in STEPS.items():
            if kind in offered and self.random.random() < chance:
                self._chosen |= kind == "choose"
                return self._player, kind, *offered[kind]
        self._chosen = False
        if self._card and self.random.random() < 0.3:
            return self._mc_action()
        return self._roll(self.random.choice(ROLLS))

    def _roll(self, form):
        index = self.random.randrange(len(self.weapons))
        self._player, form = self.devices[1 + index], dict(form)
        if "weapon" in form:
            form["weapon"] = self.weapons[index][form["weapon"]]
        return self._player, "roll", f"{self._player.name}-roll", form

    def _mc_action(self):
        card = re.search(r'data-ref="(\d+)"', self._card)[1]
        if self.random.random() < 0.5:
            line = f"La cloche du port sonne {self.played.total()} coups."
            return self.devices[0], "answer", "answer", {"card": card, "mc_move": "threat", "line": line}
        counter = f"pj:{self._player.name.removeprefix('pj-')}:xp"
        return self.devices[0], "counter", "change", {"counter": counter, "delta": 1}

    async def close(self):
        """How many updates were missed or sent twice, by what the server now says that each screen shows."""
        lost = self.missed
        for device in self.devices:
            await device.hang_up()
            if self.played:
                lost += device.screen.twice + device.screen.lacks(await _all_since_opening(device))
            await device.switch_off()
        return lost


def seat_devices(port, described, seed=0):
    """The table that furnish.py has described."""
    devices = [Device(port, **each, entry=described["entry"]) for each in described["devices"]]
    return Table(devices, described["weapons"], seed)


class RelayTable(Table):
    """The same requests and the same waiting, against a server that only passes messages on."""

    async def act(self):
        device = self.random.choice(self.devices)
        await device.reach()
        start = time.perf_counter()
        await device.request("roll", ROLLS[0])
        return max(at for at, _ in await self._first_messages()) - start


async def _all_since_opening(device):
    changes = await device.request("updates", since=device.screen.opened_at)
    if changes.status == 200 and "data-refresh" in changes.text:
        changes = await device.request()
    assert changes.status == 200
    return changes.text


async def _next_message(device):
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await device.inbox.get()
    except TimeoutError:
        return None
