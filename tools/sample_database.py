"""`python -m tools.sample_database` stores a small database of this release, for later ones to open."""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import zipfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

SAMPLES = Path(__file__).resolve().parent.parent / "tests" / "hosting" / "releases"


def make(sample: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        env = os.environ | {"TABLEE_DATA": scratch, "DATABASE_URL": "", "TABLEE_PUBLIC_URL": ""}

        def tablee(*arguments: str) -> str:
            command = [sys.executable, "-c", "from sheets.cli import main; main()", *arguments]
            return subprocess.check_output(command, env=env, text=True)

        links = dict(line.split("\t") for line in tablee("demo").splitlines())
        with closing(sqlite3.connect(Path(scratch, "tablee.sqlite3"), isolation_level=None)) as database:
            # A demo would expire.
            database.execute("UPDATE sheets_campaign SET demo = false")
            pjs = database.execute("SELECT name, pv, destin, xp FROM sheets_pj ORDER BY ref").fetchall()
            rolls = database.execute(
                "SELECT ref, band FROM sheets_card WHERE band != '' ORDER BY ref"
            ).fetchall()
        tablee("backup", f"{scratch}/backup")
        with zipfile.ZipFile(sample, "x", zipfile.ZIP_DEFLATED) as archive:
            archive.write(Path(scratch, "backup"), "backup.sqlite3")
            archive.writestr("expected.json", json.dumps({"links": links, "pjs": pjs, "rolls": rolls}))


if __name__ == "__main__":
    target = SAMPLES / f"{version('tablee')}.zip"
    if target.exists():
        sys.exit(f"{target} exists. Once a release is out, its sample never changes.")
    SAMPLES.mkdir(exist_ok=True)
    make(target)
    print(f"Wrote {target}")
