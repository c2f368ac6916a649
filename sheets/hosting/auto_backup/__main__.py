"""One backup, beside the server. In a thread, a copy from PostgreSQL would slow every request."""

import os
import sys

import django
from django.db import connection

if sys.platform != "win32":
    os.nice(10)
django.setup()
# If the server has lost its file, an empty one must not take its place.
connection.settings_dict["MUST_EXIST"] = True

from sheets.hosting.auto_backup import making  # noqa: E402 (it needs Django's models loaded)

try:
    making.make(by_hand="--by-hand" in sys.argv)
except making.Failure as failure:
    print(failure, file=sys.stderr)
    sys.exit(failure.cause)
