import html

from django.test import Client

from sheets.models import Campaign, SignIn
from sheets.models.seat import DEVICE_COOKIE
from sheets.models.tokens import digest, new_token


def sign_in(seat):
    """The cookie of a new device at this seat."""
    cookie = new_token()
    SignIn.objects.create(seat=seat, device=digest(cookie))
    return cookie


def text_of(response):
    """A response's HTML with its entities and non-breaking spaces made plain."""
    return html.unescape(response.content.decode()).replace("\u00a0", " ").replace("\u202f", " ")


class Visitor:
    """A device at a seat, without a browser. Paths are relative to the seat's own URL."""

    def __init__(self, seat, language="fr"):
        self.seat = seat
        self.client = Client(headers={"Accept-Language": language})
        self.client.cookies[DEVICE_COOKIE] = sign_in(seat)
        pj = seat.pjs.first()
        self.screen = "mc" if seat.is_mc else f"pj-{pj.ref}" if pj else "page"

    def url(self, path=""):
        return f"/t/{self.seat.slug}/{path}"

    def get(self, path="", **kwargs):
        return self.client.get(self.url(path), **kwargs)

    def post(self, path, data=None, **kwargs):
        return self.client.post(self.url(path), data or {}, **kwargs)

    def tap(self, path, key=None, headers=None, **data):
        """A POST as the page's script sends it, from a screen that is up to date."""
        since = Campaign.objects.get(pk=self.seat.campaign_id).last_entry
        own = {"HX-Request": "true", "Tablee-Key": key or new_token(), **self._screen(since)}
        return self.post(path, data, headers=own | (headers or {}))

    def updates(self, since):
        return self.get("updates", headers=self._screen(since))

    def _screen(self, since):
        return {"Tablee-Since": str(since), "Tablee-Screen": self.screen}
