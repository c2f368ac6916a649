"""The table's screen, without a browser."""

from django.test import Client
from lxml import html
from websockets.sync.client import connect

from sheets.actions.television import open_television
from sheets.models import Television
from sheets.models.television import TELEVISION_COOKIE


def link_of(mc):
    open_television(mc, None, language="fr")
    return f"/watch/{Television.objects.get(campaign=mc.campaign_id).token}"


class Spectator:
    """It opens its page once, then only asks for what it has missed."""

    def __init__(self, mc):
        self.client = Client()
        self.address = self.client.get(link_of(mc))["Location"]
        self.token = self.client.cookies[TELEVISION_COOKIE].value
        self.page = self.fresh()
        self.entry = self.page.body.get("data-entry")

    def get(self, path="", **kwargs):
        return self.client.get(self.address + path, **kwargs)

    def fresh(self):
        return html.fromstring(self.get().content.decode())

    def updates(self, since):
        return self.get("updates", headers={"Tablee-Since": str(since)}).content.decode()

    def catch_up(self):
        update = html.fromstring(self.updates(self.entry))
        self.entry = update.get("data-entry")
        for part in list(update):
            old = self.page.get_element_by_id(part.get("id"))
            old.getparent().replace(old, part)

    def reads(self, part):
        self.catch_up()
        return " ".join(self.page.get_element_by_id(f"tv-{part}").text_content().split())

    def pictures(self):
        self.catch_up()
        return self.page.xpath("//main//img/@src")

    def socket(self, live, *, token=None):
        return connect(
            f"{live.url.replace('http', 'ws')}{self.address}live?since={self.entry}&language=fr",
            origin=live.url,
            additional_headers={"Cookie": f"{TELEVISION_COOKIE}={self.token if token is None else token}"},
            proxy=None,
            max_queue=None,
        )
