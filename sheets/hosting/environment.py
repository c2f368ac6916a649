"""The host's settings, read from the environment. A malformed one stops the program."""

import ipaddress
import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs

from sheets.hosting.problem import Problem

DEFAULT_PORT = 8000
DEFAULT_PORTS = {"http": 80, "https": 443}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def whole_number(name: str, value: str, least: int, most: int) -> int:
    if not (re.fullmatch(r"[0-9]{1,9}", value) and least <= int(value) <= most):
        raise Problem(f"{name} must be a whole number from {least} to {most}, not {value!r}.")
    return int(value)


def data_folder() -> Path:
    chosen = text("TABLEE_DATA")
    return Path(chosen).expanduser().resolve() if chosen else platformdirs.user_data_path("tablee", False)


def port() -> int:
    return whole_number("TABLEE_PORT", text("TABLEE_PORT") or str(DEFAULT_PORT), 0, 65535)


def rate_factor() -> int:
    return whole_number("TABLEE_RATE_FACTOR", text("TABLEE_RATE_FACTOR") or "1", 1, 1_000_000)


def discord() -> bool:
    value = text("TABLEE_DISCORD").lower() or "on"
    if value not in ("on", "off"):
        raise Problem("TABLEE_DISCORD must be on or off.")
    return value == "on"


def discord_url() -> str:
    try:
        return _origin("TABLEE_DISCORD_URL") or "https://discord.com"
    except Problem:
        # The value may be a whole webhook's address, so it is never repeated.
        raise Problem("TABLEE_DISCORD_URL must look like https://discord.com, with no path.") from None


def public_url() -> str:
    return _origin("TABLEE_PUBLIC_URL")


def _origin(name: str) -> str:
    """The address as a browser writes it in an Origin header, or nothing."""
    value = text(name)
    if not value:
        return ""
    problem = Problem(f"{name} must look like https://tablee.example.org, with no path, not {value!r}.")
    try:
        parts = urlsplit(value)
        host, number = (parts.hostname or "").encode("idna").decode().removesuffix("."), parts.port
    except ValueError:
        raise problem from None
    host = f"[{host}]" if ":" in host else host
    if (
        parts.scheme not in DEFAULT_PORTS
        or not re.fullmatch(r"[a-z0-9][a-z0-9.-]*|\[[0-9a-f:.]+\]", host)
        or parts.path.strip("/")
        or parts.query
        or parts.fragment
        or "@" in parts.netloc
    ):
        raise problem
    return f"{parts.scheme}://{host}" + (
        "" if number in (None, DEFAULT_PORTS[parts.scheme]) else f":{number}"
    )


def proxies() -> list[str]:
    found = text("TABLEE_PROXY").replace(",", " ").split()
    for each in found:
        try:
            ipaddress.ip_network(each)
        except ValueError:
            raise Problem(
                f"TABLEE_PROXY must list addresses such as 127.0.0.1 or 172.16.0.0/12, not {each!r}."
            ) from None
    return found


def sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "sheets.hosting.sqlite",
        "NAME": str(file),
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            # fullfsync: on macOS, a plain fsync leaves the write in the drive's cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def database(data: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    config = _postgresql(url) if url else sqlite(data / "tablee.sqlite3")
    return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def _postgresql(url: str) -> dict[str, Any]:
    # The value may hold a password, so it is never repeated.
    problem = Problem(
        "DATABASE_URL must look like postgresql://user:password@host/name. Unset it for SQLite."
    )
    try:
        config: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        raise problem from None
    if config["ENGINE"] != "django.db.backends.postgresql" or not config["NAME"]:
        raise problem
    if find_spec("psycopg") is None:
        raise Problem("DATABASE_URL needs the PostgreSQL driver: pip install 'psycopg[binary]'")
    # Without these, a database that vanishes from the network holds each request for many minutes.
    timeouts = {"connect_timeout": 5, "tcp_user_timeout": 15_000, "keepalives_idle": 30}
    return config | {"OPTIONS": timeouts | config.get("OPTIONS", {})}
