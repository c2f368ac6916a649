"""`python -m tools.sample_database` stores this release's database and archives, for later ones to open."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import zipfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "tests" / "hosting" / "releases"
ARCHIVES = ROOT / "tests" / "archive" / "releases"


def make(sample: Path, archives: Path | None = None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        env = os.environ | {"TABLEE_DATA": scratch, "DATABASE_URL": "", "TABLEE_PUBLIC_URL": ""}

        def tablee(*arguments: str) -> None:
            command = [sys.executable, "-c", "from sheets.cli import main; main()", *arguments]
            subprocess.run(command, env=env, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)

        out = Path(scratch, "out")
        out.mkdir()
        tablee("manage", "migrate")
        tablee("manage", "shell", "--command", f"from tools.sample_campaign import play; play({str(out)!r})")
        expected = json.loads((out / "secrets").read_text()) | _read(Path(scratch, "tablee.sqlite3"))
        tablee("backup", f"{scratch}/backup")
        with zipfile.ZipFile(sample, "x", zipfile.ZIP_DEFLATED) as archive:
            archive.write(Path(scratch, "backup"), "backup.sqlite3")
            archive.write(out / "campaign.json", "campaign.json")
            archive.writestr("expected.json", json.dumps(expected))
        if archives:
            shutil.copytree(out, archives, ignore=shutil.ignore_patterns("secrets"))


def _read(file: Path) -> dict[str, Any]:
    """By SQL, apart from the models that will have to read it again."""
    with closing(sqlite3.connect(file)) as database:

        def rows(query: str) -> list[Any]:
            return database.execute(query).fetchall()

        tables = rows("SELECT name FROM sqlite_schema WHERE type = 'table' AND name LIKE 'sheets_%'")
        return {
            "pjs": rows("SELECT name, pv, destin, xp FROM sheets_pj ORDER BY ref"),
            "rolls": rows("SELECT ref, band FROM sheets_card WHERE band != '' ORDER BY ref"),
            "counts": {table: rows(f"SELECT count(*) FROM {table}")[0][0] for (table,) in tables},
        }


if __name__ == "__main__":
    target = SAMPLES / f"{version('tablee')}.zip"
    if target.exists():
        sys.exit(f"{target} exists. Once a release is out, its sample never changes.")
    make(target, ARCHIVES / target.stem)
    print(f"Wrote {target} and {ARCHIVES / target.stem}")
