"""Getting a seat: a new campaign, an invitation, a personal link."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from rules.text import fold
from sheets import limits
from sheets.actions.journal import action
from sheets.actions.refusals import NotYours, Refusal
from sheets.actions.write import Write
from sheets.models import Campaign, Claim, Entry, Link, Seat, SignIn, card_index
from sheets.models.facts import Event
from sheets.models.seat import distinct_name
from sheets.models.tokens import digest, new_token


@dataclass(frozen=True)
class Device:
    """A browser, known by the hash of its cookie."""

    digest: str
    label: str = ""


class Namesake(Exception):
    """A seat already has the newcomer's name. The newcomer would be called `offered`."""

    def __init__(self, seat: Seat, offered: str) -> None:
        self.seat, self.offered = seat, offered


@transaction.atomic
def create_campaign(*, name: str, device: Device | None, key: str | None = None, demo: bool = False) -> Seat:
    if done := _seat_made_by(device, key):
        return done
    campaign = Campaign.objects.create(name=name, demo=demo, last_ref=1, indexed=card_index.VERSION)
    seat = Seat.objects.create(campaign=campaign, ref=1, name="MC", is_mc=True)
    _sit_down(seat, key, device=device, event=Event("created", name))
    return seat


@transaction.atomic
def join(
    *, invitation: str, name: str, device: Device | None, key: str | None = None, ask: bool = False
) -> Seat:
    """An invitation always makes a new player seat: `claims` is how to get one back.

    A name that is taken gets a number or, with `ask`, raises `Namesake`.
    """
    campaign = Campaign.objects.select_for_update().filter(invitation=invitation).first()
    if campaign is None or not invitation:
        raise NotYours
    if done := _seat_made_by(device, key):
        return done
    seats = campaign.seat_set
    standing = list(seats.filter(removed=False))
    distinct = distinct_name(name, [seat.name for seat in standing])
    if ask and distinct != name:
        raise Namesake(next(seat for seat in standing if fold(seat.name) == fold(name)), distinct)
    if len(standing) >= limits.SEATS or seats.count() >= Seat.limit:
        raise Refusal(_("Cette table est complète."))
    campaign.last_ref += 1
    campaign.save(update_fields=["last_ref"])
    seat = Seat.objects.create(campaign=campaign, ref=campaign.last_ref, name=distinct)
    _sit_down(seat, key, device=device, event=Event("joined", distinct))
    return seat


@action
def enter(write: Write, *, device: Device, link: Link | None) -> None:
    if link and not Link.objects.filter(pk=link.pk).exists():
        raise NotYours
    write.vital = True
    sign_in_device(write, write.seat, device, link)


@action
def sign_out(write: Write, *, sign_in: int) -> None:
    """Signing a device out also revokes the link that it came by."""
    found = SignIn.objects.filter(pk=sign_in, seat__campaign=write.campaign).first()
    if found is None:
        return
    if not (write.seat.is_mc or found.seat_id == write.seat.pk):
        raise NotYours
    Link.objects.filter(pk=found.link_id or 0).delete()
    found.delete()
    write.vital = True
    write.mark(write.table.seats[found.seat_id])


def managed_seat(write: Write, ref: int) -> Seat:
    """A seat that is still at the table: one's own, or any for an MC."""
    seat = write.get(Seat, ref)
    if seat != write.seat:
        write.require_mc()
    if seat.removed:
        raise Refusal(_("%(name)s n’est plus à la table.") % {"name": seat.name})
    return seat


def new_link(seat: Seat, *, for_seat: int | None = None) -> str:
    """Make a personal link and give its token, which is not stored and cannot be shown again."""
    token = new_token()
    _add_link(seat, None, ref=seat.ref if for_seat is None else for_seat, token=token)
    return token


@action
def _add_link(write: Write, *, ref: int, token: str) -> None:
    seat = managed_seat(write, ref)
    write.vital = True
    Link.objects.create(seat=seat, digest=digest(token))
    oldest = seat.links.order_by("-pk").values_list("pk", flat=True)[limits.LINKS_PER_SEAT :]
    Link.objects.filter(pk__in=list(oldest)).delete()
    write.mark(seat)


@action
def _sit_down(write: Write, *, device: Device | None, event: Event) -> None:
    write.new_card(event)
    write.mark(write.seat, "name", "is_mc")
    if device:
        sign_in_device(write, write.seat, device)


def end_claims(write: Write, **filters: object) -> None:
    """End the campaign's waiting requests to get back in, or those of a `seat` or a `device`."""
    waiting = write.campaign.claims.filter(state=Claim.State.WAITING, **filters)
    if seats := set(waiting.values_list("seat", flat=True)):
        waiting.update(state=Claim.State.ENDED)
    for pk in seats:
        write.mark(write.table.seats[pk], "claims")


def sign_in_device(write: Write, seat: Seat, device: Device, link: Link | None = None) -> None:
    end_claims(write, device=device.digest)
    SignIn.objects.get_or_create(
        seat=seat, device=device.digest, defaults={"link": link, "label": device.label}
    )
    oldest = seat.sign_ins.order_by("-pk").values_list("pk", flat=True)[limits.DEVICES_PER_SEAT :]
    SignIn.objects.filter(pk__in=list(oldest)).delete()
    write.mark(seat)


def _seat_made_by(device: Device | None, key: str | None) -> Seat | None:
    """The seat that this device already got from this very gesture, if its form was sent twice."""
    if not (device and key):
        return None
    seats = Seat.objects.filter(sign_ins__device=device.digest)
    campaigns = list(seats.values_list("campaign", flat=True))
    entry = Entry.objects.filter(campaign__in=campaigns, key=key, seat__in=seats).first()
    return entry.seat if entry else None
