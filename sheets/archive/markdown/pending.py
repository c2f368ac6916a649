"""An upload that waits for the MC's yes. It is kept as a pack, so the import is just what was previewed."""

import base64
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from django.utils.translation import gettext as _

from sheets import uploads
from sheets.actions import pictures
from sheets.actions.refusals import Refusal
from sheets.archive.document import open_archive
from sheets.archive.export import write_archive
from sheets.archive.faults import BadFile
from sheets.archive.import_pack import import_pack, read_pack
from sheets.archive.markdown.files import File, files_in
from sheets.archive.markdown.vault import NewPage, Remarks, Vault
from sheets.archive.parts import Report
from sheets.models import Entry, Seat
from sheets.models.mentions import Mentions, excerpt, mentions_in, name_key
from sheets.models.serial import load
from sheets.models.tokens import new_slug


@dataclass(frozen=True)
class Listed:
    name: str
    kind: str
    summary: str
    has_picture: bool
    has_secret: bool


@dataclass(frozen=True)
class Preview:
    # A later upload takes this one's place, under another id.
    id: str
    pages: list[Listed]
    remarks: Remarks


def receive(seat: Seat, sent: Sequence[tuple[str, IO[bytes]]]) -> Iterator[float]:
    """Read the files and keep what they give. Gives its progress, as shares from 0 to 1."""
    vault = Vault(files_in(sent))
    for share in vault.read():
        yield share / 4
    if not vault.pages:
        message = _(
            "Il n’y a là aucune note à importer. Choisis des fichiers .md, ou un zip qui en contient."
        )
        raise BadFile(" ".join([message, *vault.remarks.left_out[:3]]))
    with TemporaryFile("w+") as fitted:
        for share in _fit_pictures(vault, fitted):
            yield (1 + 3 * share) / 4
        fitted.seek(0)
        discard(seat)
        uploads.folder().mkdir(mode=0o700, exist_ok=True)
        uploads.expire()
        preview = Preview(new_slug(), list(map(_listed, vault.pages)), vault.remarks)
        with _pack_path(seat, preview).open("wb") as out:
            write_archive(out, "pack", {"pages": _page_records(vault), "pictures": map(json.loads, fitted)})
    _preview_path(seat).write_text(json.dumps(asdict(preview)))


def preview_for(seat: Seat) -> Preview | None:
    path = _preview_path(seat)
    with suppress(FileNotFoundError, json.JSONDecodeError):
        if time.time() - path.stat().st_mtime < uploads.KEPT_SECONDS:
            return load(Preview, json.loads(path.read_text()))
    return None


def accept(seat: Seat, key: str | None, *, upload: str, keep_both: bool) -> None:
    if key and Entry.objects.filter(campaign=seat.campaign_id, key=key).exists():
        return
    preview = preview_for(seat)
    if preview is None or preview.id != upload or not _pack_path(seat, preview).exists():
        raise Refusal(_("Cet aperçu n’est plus valable. Envoie de nouveau tes fichiers."))
    with (
        _pack_path(seat, preview).open("rb") as file,
        open_archive(file, most_bytes=uploads.MOST_BYTES) as document,
    ):
        import_pack(seat, key, pack=read_pack(document), report=Report(), keep_both=keep_both)
    discard(seat)


def discard(seat: Seat) -> None:
    for path in uploads.folder().glob(f"{seat.slug}.*"):
        uploads.remove(path)


def _preview_path(seat: Seat) -> Path:
    return uploads.folder() / f"{seat.slug}.preview"


def _pack_path(seat: Seat, preview: Preview) -> Path:
    return uploads.folder() / f"{seat.slug}.{preview.id}.json"


def _fit_pictures(vault: Vault, out: IO[str]) -> Iterator[float]:
    """Write a record on each line. A page whose picture cannot be read goes without."""
    pages: dict[File, list[int]] = {}
    for ref, page in enumerate(vault.pages, 1):
        if page.picture:
            pages.setdefault(page.picture, []).append(ref)
    for done, (file, refs) in enumerate(pages.items(), 1):
        images = _images_of(file, vault.remarks)
        for ref in refs:
            if images:
                print(json.dumps({"ref": len(vault.pages) + ref, "page": ref, **images}), file=out)
            else:
                vault.pages[ref - 1].picture = None
        yield done / len(pages)


def _images_of(file: File, remarks: Remarks) -> dict[str, str]:
    if file.size > pictures.MAX_BYTES:
        remarks.leave_out(file, _("plus de %(most)d Mo") % {"most": pictures.MAX_BYTES // 10**6})
        return {}
    content = file.read()
    try:
        fitted = pictures.adopt_whole(content)
    except pictures.Busy:
        raise
    except Refusal as refusal:
        remarks.leave_out(file, str(refusal))
        return {}
    return {name: base64.b64encode(getattr(fitted, name)).decode() for name in ("image", "thumbnail")}


def _listed(page: NewPage) -> Listed:
    return Listed(page.name, page.kind, excerpt(page.text[:1_000], 80), bool(page.picture), bool(page.secret))


def _page_records(vault: Vault) -> Iterator[dict[str, Any]]:
    refs = {name_key(page.handle): str(ref) for ref, page in enumerate(vault.pages, 1)}

    def mentions(text: str) -> Mentions:
        keys = {name_key(name) for mention in set(mentions_in(text)) for name in mention.names}
        return {refs[key]: [key] for key in sorted(keys) if key in refs}

    for ref, page in enumerate(vault.pages, 1):
        texts = {"text": page.text, "secret": page.secret}
        cited = {"mentions": mentions(page.text), "secret_mentions": mentions(page.secret)}
        yield {"ref": ref, "kind": page.kind, "name": page.name, **texts, **cited}
