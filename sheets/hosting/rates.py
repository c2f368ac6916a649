"""How often one address may do each thing. The counts are in memory, so each process has its own."""

import ipaddress
import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

REMEMBERED = 20_000


class Rate(NamedTuple):
    """`most` at once, and as many again over each period of `seconds`."""

    most: int
    seconds: int


# By address. A wrong passphrase counts as a creation or an import.
CREATING = Rate(60, 3600)
IMPORTING = Rate(20, 3600)
JOINING = Rate(300, 3600)
WRONG_TOKENS = Rate(60, 600)
# By address and seat, since a whole club may share one address.
ACTING = Rate(300, 30)
READING = Rate(600, 30)
FILES = Rate(60, 600)


class Allowance:
    """A token bucket for each key, stored as the time at which it will be full again."""

    def __init__(self, rate: Rate, factor: int = 1, clock: Callable[[], float] = time.monotonic) -> None:
        self._cost = rate.seconds / (rate.most * factor)
        self._seconds = rate.seconds
        self._clock = clock
        self._full_at: OrderedDict[str, float] = OrderedDict()
        self._lock = threading.Lock()

    def take(self, key: str) -> int:
        """Use one, and give 0; or, if none is left, give the seconds to wait."""
        with self._lock:
            now = self._clock()
            full_at = max(self._full_at.get(key, now), now) + self._cost
            # Rounded, or the sum of `most` costs may come out a hair over the period.
            if (wait := round(full_at - now - self._seconds, 6)) > 0:
                return math.ceil(wait)
            self._full_at[key] = full_at
            self._full_at.move_to_end(key)
            if len(self._full_at) > REMEMBERED:
                self._full_at.popitem(last=False)
            return 0

    def give_back(self, key: str) -> None:
        with self._lock:
            if key in self._full_at:
                self._full_at[key] -= self._cost


def address_key(address: str) -> str:
    """An IPv6 subscriber gets a whole /64, and may use any address in it."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return ""
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Address(int(parsed) >> 64 << 64))
