"""Personal links for the host's terminal: `tablee demo` and `tablee mc-link`."""

from django.conf import settings

from rules.text import fold
from sheets.actions.demo import create_demo
from sheets.actions.refusals import Refusal
from sheets.actions.seats import new_link
from sheets.hosting import addresses, locks
from sheets.hosting.problem import Problem
from sheets.models import Campaign, Seat


def demo_lines() -> list[str]:
    return [f"{name}\t{_link(seat)}" for name, seat in create_demo()]


def matching(wanted: str) -> list[Campaign]:
    """By id or by name. With neither: every real campaign or, if there is none, the latest demo."""
    campaigns = list(Campaign.objects.only("slug", "name", "demo", "created_at").order_by("pk"))
    if not wanted:
        return [each for each in campaigns if not each.demo] or campaigns[-1:]
    exact = [each for each in campaigns if fold(wanted) in (each.slug, fold(each.name))]
    return exact or [each for each in campaigns if fold(wanted) in fold(each.name)]


def describe(campaign: Campaign) -> str:
    # A stranger chose the name, and a terminal obeys control characters.
    name = "".join(letter if letter.isprintable() else " " for letter in campaign.name)
    return f"{campaign.slug}\t{campaign.created_at:%Y-%m-%d}\t{name}"


def mc_link(campaign: Campaign) -> str:
    return _link(campaign.seat_set.filter(is_mc=True, removed=False)[0])


def note_address(address: str) -> None:
    """Tell the other commands where the running server is."""
    (settings.DATA / "address").write_text(address)


def _link(seat: Seat) -> str:
    try:
        return f"{_base()}/enter/{new_link(seat)}"
    except Refusal as refusal:
        raise Problem(str(refusal)) from None


def _base() -> str:
    noted = settings.DATA / "address"
    if not settings.PUBLIC_URL and noted.exists() and locks.is_served():
        return str(noted.read_text())
    return settings.PUBLIC_URL or addresses.url("127.0.0.1", settings.PORT)
