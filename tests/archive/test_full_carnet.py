"""A Carnet at its limits still travels, by each way."""

import io
import random
from tempfile import TemporaryFile

import pytest
from PIL import Image

from sheets import limits
from sheets.actions.picture_decoder import WHOLE_BYTES
from sheets.actions.pictures import with_thumbnail
from sheets.actions.seats import create_campaign
from sheets.archive.copying import copy_campaign
from sheets.archive.document import open_archive
from sheets.archive.export import export_campaign
from sheets.archive.import_campaign import importing
from sheets.archive.markdown import pending
from sheets.archive.markdown.export import export_carnet
from sheets.models import Campaign, Page, Picture

pytestmark = pytest.mark.slow


def heaviest_picture():
    out = io.BytesIO()
    Image.frombytes("RGB", (700, 700), random.Random(0).randbytes(3 * 700**2)).save(out, "WEBP", quality=80)
    assert 0.9 * WHOLE_BYTES < out.tell() <= WHOLE_BYTES
    return with_thumbnail(out.getvalue())


@pytest.fixture
def full(db):
    mc, picture = create_campaign(name="Pleine", device=None), heaviest_picture()
    first, pages = mc.campaign.last_ref + 100, []
    for number in range(limits.PAGES):
        other = (number + 1) % limits.PAGES
        text = f"Voir [[Page {other}]]. {'L’écluse déborde. ' * 80}"
        page = Page(
            campaign=mc.campaign, ref=first + number, name=f"Page {number}", text=text, secret=text[:500]
        )
        page.mentions = page.secret_mentions = {str(first + other): [f"page {other}"]}
        vars(page).update(page.derived())
        pages.append(page)
    Page.objects.bulk_create(pages)
    for page in pages[: limits.PICTURES]:
        Picture.objects.create(
            campaign=mc.campaign, ref=page.ref + limits.PAGES, page=page, **picture._asdict()
        )
    Campaign.objects.update(last_ref=first + 2 * limits.PAGES)
    return mc


def by_archive(mc, file):
    export_campaign(mc, file)
    # With pictures of the very largest size, in base64, there must still be room for a full journal.
    heavier = limits.PICTURES * (WHOLE_BYTES - len(Picture.objects.first().image)) * 4 // 3
    assert file.tell() + heavier < limits.CAMPAIGN_FILE - limits.BYTES
    with open_archive(file, most_bytes=limits.CAMPAIGN_FILE) as document:
        return list(importing(document, None, None))[-1]


def by_zip(mc, file):
    export_carnet(mc, file)
    new = create_campaign(name="Vide", device=None)
    list(pending.receive(new, [("carnet.zip", file)]))
    pending.accept(new, None, upload=pending.preview_for(new).id, keep_both=False)
    return new


def by_copy(mc, _file):
    return copy_campaign(mc, name="Copie", device=None)


@pytest.mark.parametrize(
    "travel", [pytest.param(by_archive, marks=pytest.mark.both_databases), by_zip, by_copy]
)
def test_every_page_link_and_picture_arrives(full, travel):
    with TemporaryFile() as file:
        campaign = travel(full, file).campaign_id
    pages = Page.objects.filter(campaign=campaign)
    names = dict(pages.values_list("ref", "name"))
    linked = {name: [names[int(ref)] for ref in refs] for name, refs in pages.values_list("name", "mentions")}
    assert linked == {f"Page {n}": [f"Page {(n + 1) % limits.PAGES}"] for n in range(limits.PAGES)}
    assert Picture.objects.filter(campaign=campaign).count() == limits.PICTURES
