"""`/healthz`: whether an action sent now could be saved."""

import logging
import os
import shutil
import threading
import time

from django.conf import settings
from django.db import Error, connection, transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from sheets.models import Campaign

LEAST_FREE = 1_000_000
# More than an action writes, so that the probe cannot fit where the action did not.
PROBE_BYTES = 200_000
REPEAT_SECONDS = 60

logger = logging.getLogger(__name__)
_in_doubt = threading.Event()
_probing = threading.Lock()
_logged_at: dict[type[Exception], float] = {}


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
        if disk_is_full():
            return HttpResponse("disk full\n", "text/plain", 503)
        with _probing:
            if _in_doubt.is_set():
                _try_a_write()
                _in_doubt.clear()
                _logged_at.clear()
    except Error as error:
        report(error)
        return HttpResponse("database unavailable\n", "text/plain", 503)
    return HttpResponse("ok\n", "text/plain")


def report(error: Exception) -> None:
    """Storage has failed: stay unhealthy until a write works, and tell the host without flooding the log."""
    _in_doubt.set()
    now = time.monotonic()
    if now >= _logged_at.get(type(error), -REPEAT_SECONDS) + REPEAT_SECONDS:
        _logged_at[type(error)] = now
        logger.error("Cannot use the database or the disk: %s", " ".join(str(error).split()))


def disk_is_full() -> bool:
    try:
        return connection.vendor == "sqlite" and shutil.disk_usage(settings.DATA).free < LEAST_FREE
    except OSError:
        return False


def _try_a_write() -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("CREATE TABLE tablee_probe (filler text)")
        cursor.execute("INSERT INTO tablee_probe VALUES (%s)", [os.urandom(PROBE_BYTES // 2).hex()])
        cursor.execute("DROP TABLE tablee_probe")
