"""Removing what has expired, when the server starts and then every hour."""

import logging
import threading
import time

from django.db import Error, connection

from sheets import uploads
from sheets.hosting import demos

SWEEP_SECONDS = 3600

logger = logging.getLogger(__name__)


def sweep() -> None:
    for expire in (demos.expire, uploads.expire):
        try:
            expire()
        except (Error, OSError) as error:
            logger.warning("Could not remove the old demos or uploads: %s", error)


def sweep_from_now_on() -> None:
    threading.Thread(target=_keep_sweeping, name="sweeping", daemon=True).start()


def _keep_sweeping() -> None:
    while True:
        sweep()
        connection.close()
        time.sleep(SWEEP_SECONDS)
