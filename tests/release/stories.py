"""Reads a release's `.requests` file, and sends its requests as another program would."""

import io
import re
import time
from dataclasses import dataclass, field
from datetime import timedelta
from urllib.parse import unquote

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from PIL import Image

from sheets.hosting import host_key
from sheets.hosting.auto_backup import files as backups
from sheets.models import Campaign, Seat, SignIn
from sheets.models.seat import DEVICE_COOKIE
from tests.views.library_forms import fields_of
from tests.visitor import sign_in, text_of
from tools.public_names import LISTS

ARCHIVES = LISTS.parent / "archive" / "format-1"


@dataclass
class Step:
    method: str
    path: str
    status: str = ""
    writes: str = ""
    lines: list[str] = field(default_factory=list)

    def marked(self, mark):
        return [line[2:] for line in self.lines if line.startswith(f"{mark} ")]

    @property
    def fields(self):
        lines = [line for line in self.lines if line[0] not in "<>~+"]
        return [pair.split("=", 1) for line in lines for pair in line.split(" & ")]


def read_stories():
    stories = {}
    for file in sorted(LISTS.glob("*.requests")):
        for line in file.read_text().splitlines():
            if line.startswith("["):
                steps = stories[f"{file.stem}: {line[1:-1]}"] = []
            elif line.startswith(" "):
                steps[-1].lines.append(line.strip())
            elif line and not line.startswith("#"):
                steps.append(Step(*line.split()))
    return stories


def upload(name):
    if name == "note":
        return SimpleUploadedFile("Le phare.md", "Il s’est éteint.".encode())
    if name != "picture":
        return SimpleUploadedFile(name, (ARCHIVES / name).read_bytes())
    picture = io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(picture, "PNG")
    return SimpleUploadedFile("picture.png", picture.getvalue())


class Program:
    """`read` is the set to which the server adds each field and header that it looks up."""

    def __init__(self, read):
        self.read, self.client = read, Client()
        landing = self.client.post("/import", {"file": upload("campaign.json")})["Location"]
        self.seat = Seat.objects.get(slug=landing.split("/")[2])
        self.campaign = Campaign.objects.filter(pk=self.seat.campaign_id)
        campaign = self.campaign.get()
        self.values = {
            "invitation": campaign.invitation,
            "table": campaign.slug,
            "history": campaign.history,
            "now": int(time.time()),
            "tomorrow": timezone.localdate() + timedelta(days=1),
        }

    def play(self, step):
        if step.method == "AS":
            self.sit(step.path)
            return
        if step.method == "LET":
            self.values[step.path] = self.fill(step.status)
            return
        path = self.fill(step.path)
        url = path if path.startswith("/") else f"/t/{self.seat.slug}/{path.strip('.')}"
        data = {}
        for name, value in step.fields:
            sent = upload(value[1:]) if value.startswith("@") else unquote(self.fill(value))
            data.setdefault(self.fill(name), []).append(sent)
        ticked = {self.fill(name): "on" for name in step.marked("+")}
        headers = dict(self.fill(line).split(": ") for line in step.marked(">"))
        before = self.last_entry()
        self.read.clear()
        response = getattr(self.client, step.method.lower())(url, data | ticked, headers=headers)
        text = self.text(response)

        where = f"{step.method} {step.path}"
        assert response.status_code == int(step.status), f"{where}: status {response.status_code}"
        needed = [*headers] if step.status == "422" else [*headers, *data]
        assert (self.last_entry() > before) == bool(step.writes), f"{where}: the journal"
        assert [name for name in needed if name not in self.read] == [], f"{where}: not read"
        assert [name for name in step.marked("<") if name not in response] == [], f"{where}: not sent"
        assert [words for words in step.marked("~") if self.fill(words) not in text] == [], where
        if step.method == "GET" and not response.streaming:
            assert self.client.head(url, data, headers=headers).status_code == response.status_code, (
                f"HEAD {step.path}"
            )
        self.remember(response, text)

    def sit(self, ref):
        self.client = Client()
        if ref != "nobody":
            self.seat = Seat.objects.get(campaign=self.seat.campaign_id, ref=ref)
            self.client.cookies[DEVICE_COOKIE] = sign_in(self.seat)
            self.values["device"] = SignIn.objects.latest("pk").pk

    def fill(self, text):
        return re.sub(r"\{(\w+)\}", lambda name: str(self.value_of(name[1])), text)

    def value_of(self, name):
        if name in self.values:
            return self.values[name]
        if name == "host":
            return host_key.secret()
        if name == "backup":
            return backups.saved()[0].path.stem
        if name.startswith("tv_"):
            return getattr(self.campaign.get().television, name.removeprefix("tv_"))
        latest = apps.get_model("sheets", name).objects.filter(campaign=self.seat.campaign_id).latest("pk")
        return getattr(latest, "ref", latest.pk)

    def last_entry(self):
        return self.campaign.values_list("last_entry", flat=True).first() or 0

    @staticmethod
    def text(response):
        if response.streaming:
            return response.getvalue().decode(errors="replace")
        return "" if response["Content-Type"].startswith("image/") else text_of(response)

    def remember(self, response, text):
        if response.get("Tablee-Done", "0") != "0":
            self.values["card"] = response["Tablee-Done"]
        if link := re.search(r"/enter/([\w-]+)", text):
            self.values["link"] = link[1]
        for name in ("seen", "upload"):
            if f'name="{name}"' in text:
                self.values[name] = fields_of(response).get(name, [""])[-1]
