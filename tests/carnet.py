"""Short ways to fill a Carnet through its routes."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import html
from PIL import Image

from sheets.models import Page
from sheets.models.tokens import version_of


def done(response):
    assert response.status_code == 200, response.content
    return int(response["Tablee-Done"])


def picture_file(size=(600, 400), colour="teal", **options):
    out = io.BytesIO()
    Image.new("RGB", size, colour).save(out, "JPEG", **options)
    return SimpleUploadedFile("photo.jpg", out.getvalue())


def write(visitor, page, **texts):
    """Type in a page, then leave it."""
    for field, value in texts.items():
        page.refresh_from_db()
        seen = version_of(getattr(page, field))
        done(visitor.tap("text", text=f"page-{page.ref}-{field}", value=value, seen=seen))
    done(visitor.tap(f"page-{page.ref}-mentions"))
    page.refresh_from_db()


def new_page(visitor, name, kind="pnj", *, shown=False, **texts):
    done(visitor.tap("pages", name=name, kind=kind))
    page = Page.objects.filter(campaign=visitor.seat.campaign_id, name=name).last()
    write(visitor, page, **texts)
    if shown:
        done(visitor.tap(f"page-{page.ref}-show"))
    return page


def fragment(visitor, path):
    response = visitor.get(path, headers={"Tablee-Fragment": "1"})
    assert response.status_code == 200
    return html.fromstring(response.content.decode())


def listed(visitor, query=""):
    return fragment(visitor, f"carnet?{query}").xpath("//li//b/text()")


def links(visitor, page, within="read"):
    """The words and the address of each link in one section of a page."""
    found = fragment(visitor, f"page-{page.ref}").xpath(f"//*[@id='page-{page.ref}-{within}']//a")
    return [(each.text_content(), each.get("href")) for each in found]
