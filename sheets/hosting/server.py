"""The server of `tablee serve` and `tablee open`."""

import gc
import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from typing import NoReturn

import uvicorn
from django.conf import settings
from django.db import Error, connection
from django.template import engines
from django.urls import reverse

from sheets.hosting import addresses, locks, opening, schema, sharing, static_files, sweeping
from sheets.hosting.auto_backup.watcher import watcher
from sheets.hosting.movable import MovableServer, loop_options

GRACE_SECONDS = 2
# Templates away from the table, which are compiled when they are first drawn, to keep the start short.
RARE_TEMPLATES = ("archive/", "history/", "house/", "library/", "print/", "reference/", "seating/")


def serve(
    listener: socket.socket, here: str, *, show_link: bool, browse: bool, share: bool = False
) -> NoReturn:
    """`here` is the address by which this machine reaches the listener."""
    with locks.alone():
        schema.upgrade()
        static_files.collect(settings.DATA / "static" / settings.RELEASE)
    connection.settings_dict["MUST_EXIST"] = True
    _allow_many_sockets()
    config = uvicorn.Config(
        "sheets.asgi:application",
        lifespan="on",
        log_config=None,
        # Paths hold tokens.
        access_log=False,
        # `sheets.asgi` reads them, from a declared proxy only.
        proxy_headers=False,
        server_header=False,
        # Longer than a proxy's own, or it may send a request into a connection that we are closing.
        timeout_keep_alive=130,
        timeout_graceful_shutdown=GRACE_SECONDS,
        # Browsers only listen, and a compressor for each socket would cost more memory than all the rest.
        ws="sheets.live.protocol:WriteTimeoutProtocol",
        ws_max_size=1024,
        ws_per_message_deflate=False,
        **loop_options(),
    )
    config.load()
    _load_views_and_templates()
    # What is loaded by now never becomes garbage, so no later collection needs to look at it.
    gc.collect()
    gc.freeze()
    server = MovableServer(config, listener)
    sharing.current = switches = sharing.Sharing(server)
    # uvicorn listens for these only once it runs, and raises them again when it has stopped.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    with locks.serving(), watcher.watching():
        switches.resume_wifi()
        switches.publish()
        _announce(switches, here, show_link=show_link, share=share)
        switches.resume_tunnel(asked=share)
        if browse:
            # Some browsers' commands return only once their window is closed.
            threading.Thread(target=opening.browse, args=[here], daemon=True).start()
        sweeping.sweep_from_now_on()
        server.run()
        switches.end()
    _leave()


def _load_views_and_templates() -> None:
    """So that the first visitor does not wait for them."""
    reverse("home")
    jinja = engines["jinja2"].env  # type: ignore[attr-defined]
    for name in jinja.list_templates():
        if name.endswith(".html") and not name.startswith(RARE_TEMPLATES):
            jinja.get_template(name)


def _announce(switches: sharing.Sharing, here: str, *, show_link: bool, share: bool) -> None:
    on_lan, nearby = settings.LAN or addresses.shared.wifi, switches.wifi_addresses
    tunnelled = share or switches.choice.remote
    phones = settings.PUBLIC_URL or next(iter(nearby), "" if switches.listens_everywhere else here)

    lines = [f"Tablée is running at {here}", f"Data folder: {settings.DATA}"]
    if connection.vendor == "postgresql":
        lines.append(f"Database: {connection.settings_dict['NAME']}, on PostgreSQL")
    if settings.PUBLIC_URL:
        lines.append(f"Public address: {phones}")
    elif on_lan and not phones:
        lines.append("This machine is on no network, so phones cannot reach it yet.")
    elif on_lan:
        lines.append(f"Phones on this network: {phones}" + "".join(f" or {each}" for each in nearby[1:]))
    elif not (switches.listens_everywhere or nearby or tunnelled):
        lines.append(
            "Only this machine can reach it. Add --lan for phones nearby, or --share for remote ones."
        )
    print("\n".join(lines))
    if settings.LAN and phones:
        sharing.print_qr(phones)
    if show_link:
        print("\n".join(opening.lines(here)))
    print("Press Ctrl-C to stop.", flush=True)


def _allow_many_sockets() -> None:
    """Each phone holds a file descriptor, and the usual allowance is 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, 10_240):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(wanted, soft), hard))
                return


def _leave() -> NoReturn:
    if connection.vendor == "sqlite":
        # Leave everything in the one file, for whoever copies it by hand.
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("PRAGMA busy_timeout=500")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    # A normal exit would wait for any thread that is still sending to a stalled phone.
    os._exit(0)
