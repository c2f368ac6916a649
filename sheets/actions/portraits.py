"""A PJ's portrait, once `pictures` has made it small."""

import hashlib

from sheets.actions.journal import action
from sheets.actions.write import Write
from sheets.models import PJ, Portrait

CONTENT_TYPE = "image/webp"


def version_of_image(image: bytes) -> str:
    return hashlib.sha256(image).hexdigest()[:12]


@action
def set_portrait(write: Write, *, pj: int, image: bytes | None) -> None:
    """`image` comes from `shrink`. None removes the portrait."""
    store_portrait(write, write.pj(pj), image)


def store_portrait(write: Write, pj: PJ, image: bytes | None) -> None:
    version = version_of_image(image) if image else ""
    if version == pj.portrait:
        return
    if old := Portrait.objects.filter(pj=pj).first():
        write.grow(-len(old.image))
        old.delete()
    if image:
        Portrait.objects.create(pj=pj, image=image)
        write.grow(len(image))
    write.set(pj, portrait=version)
