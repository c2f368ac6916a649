"""The real settings on a throwaway data folder, for pytest and mypy."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith(("TABLEE_", "_TABLEE_"))]:
    del os.environ[name]
# In the environment, so that a program started by a test keeps off the real folder too.
os.environ["TABLEE_DATA"] = tempfile.mkdtemp(prefix="tablee-tests-")
atexit.register(shutil.rmtree, os.environ["TABLEE_DATA"], ignore_errors=True)

from sheets.settings import *  # noqa: E402, F403
from sheets.settings import DATA, DATABASES  # noqa: E402

# No test can reach Discord. This process has no origin for it until a stand-in gives its own,
# and a program that a test starts has the feature off.
DISCORD_URL = ""
os.environ["TABLEE_DISCORD"] = "off"

# Every browser test comes from one address.
RATE_FACTOR = 1000

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, which the threads of a real server can share. No test outlives a power cut.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
