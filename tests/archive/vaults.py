"""Short ways to send Markdown files to a Carnet, and to open its zip."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import html

from sheets.models import Page
from tests.visitor import text_of


def encoded(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files, method=ZIP_DEFLATED):
    out = io.BytesIO()
    with ZipFile(out, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def unzipped(content):
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def carnet_zip(visitor):
    return visitor.get("export-carnet").getvalue()


def send(mc, files):
    uploads = [SimpleUploadedFile(name, encoded(content)) for name, content in files.items()]
    return mc.post("import-carnet", {"file": uploads})


def upload_id(preview):
    return html.fromstring(preview).xpath("//input[@name='upload']/@value")[0]


def preview(mc, files):
    response = send(mc, files)
    assert response.status_code == 302, html.fromstring(response.text).xpath("//*[@role='alert']/text()")
    return text_of(mc.get("import-preview"))


def bring_notes(mc, files, **choices):
    """Gives the preview that was accepted."""
    shown = preview(mc, files)
    assert mc.post("import-preview", {"upload": upload_id(shown), **choices}).status_code == 302
    return shown


def pages_of(seat):
    return {page.name: page for page in Page.objects.filter(campaign=seat.campaign_id)}
