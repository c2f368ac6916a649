"""A name for this exact code, and the static files that go with it."""

import hashlib
import shutil
import tempfile
from pathlib import Path

from whitenoise.compress import Compressor

from sheets.hosting.bundles import write_bundles

KEPT_RELEASES = 3


def fingerprint(*folders: Path) -> str:
    whole = hashlib.sha256()
    for folder in folders:
        for file in sorted(folder.rglob("*")):
            name = file.relative_to(folder)
            if file.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts):
                whole.update(name.as_posix().encode() + b"\0" + hashlib.sha256(file.read_bytes()).digest())
    return whole.hexdigest()[:10]


def collect_static(source: Path, target: Path) -> None:
    """Fill `target`, which is named after the release, all at once or not at all."""
    if not target.is_dir():
        target.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
            draft = Path(scratch, "static")
            draft.mkdir()
            compressor = Compressor(use_brotli=False, quiet=True)
            for file in filter(Path.is_file, source.rglob("*")):
                copy = draft / file.relative_to(source)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
                if compressor.should_compress(copy.name):
                    compressor.compress(str(copy))
            write_bundles(draft)
            draft.rename(target)
    target.touch()
    # Another process may still be serving the release before this one.
    by_age = sorted(target.parent.iterdir(), key=lambda folder: folder.stat().st_mtime, reverse=True)
    for old in by_age[KEPT_RELEASES:]:
        shutil.rmtree(old, ignore_errors=True)
