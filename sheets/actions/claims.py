"""Getting back into a player's seat from a new device: it asks, and an MC or that seat answers."""

import math
import secrets
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from sheets.actions.journal import action
from sheets.actions.refusals import NotYours, Refusal
from sheets.actions.seats import Device, end_claims, sign_in_device
from sheets.actions.write import Write
from sheets.models import Claim
from sheets.models.claim import recent_claims
from sheets.models.tokens import digest

# Waiting at once.
WAITING_PER_SEAT = 3
WAITING_PER_CAMPAIGN = 12
# Made within one lifetime of a claim, whatever became of them.
RECENT_PER_DEVICE = 5
RECENT_PER_SEAT = 10
RECENT_PER_CAMPAIGN = 40
# Older ones are forgotten. The others tell a phone that wakes what became of its request.
KEPT = 200


class TooManyClaims(Refusal):
    def __init__(self, seconds: int) -> None:
        minutes = math.ceil(seconds / 60)
        message = ngettext(
            "Trop de demandes pour l’instant. Réessaie dans %(minutes)d minute, "
            "ou demande un lien personnel au MC.",
            "Trop de demandes pour l’instant. Réessaie dans %(minutes)d minutes, "
            "ou demande un lien personnel au MC.",
            minutes,
        )
        super().__init__(message % {"minutes": minutes})
        self.seconds = seconds


@action
def claim_seat(write: Write, *, invitation: str, device: Device) -> None:
    """Ask for `write.seat`, which the device does not hold. It replaces the device's other request here."""
    seat, campaign = write.seat, write.campaign
    if seat.is_mc or not invitation or invitation != campaign.invitation:
        raise NotYours
    write.anonymous = write.vital = True
    # Counted by invitation, so that replacing one that has leaked lets the real players ask at once.
    recent = list(recent_claims(campaign).filter(invitation=digest(invitation)))
    own = [each for each in recent if each.device == device.digest]
    if any(each.waits and each.seat_id == seat.pk for each in own):
        return
    waiting = [each for each in recent if each.waits and each not in own]
    _refuse_over(write, RECENT_PER_DEVICE, own)
    _refuse_over(write, RECENT_PER_SEAT, [each for each in recent if each.seat_id == seat.pk])
    _refuse_over(write, RECENT_PER_CAMPAIGN, recent)
    _refuse_over(write, WAITING_PER_SEAT, [each for each in waiting if each.seat_id == seat.pk])
    _refuse_over(write, WAITING_PER_CAMPAIGN, waiting)
    end_claims(write, device=device.digest)
    used = set(campaign.claims.values_list("code", flat=True))
    campaign.claims.create(
        seat=seat,
        device=device.digest,
        label=device.label,
        invitation=digest(invitation),
        code=secrets.choice([code for code in map(str, range(1_000, 10_000)) if code not in used]),
    )
    oldest = campaign.claims.order_by("-pk").values_list("pk", flat=True)[KEPT:]
    Claim.objects.filter(pk__in=list(oldest)).delete()
    write.mark(seat, "claims")


@action
def withdraw_claim(write: Write, *, device: Device) -> None:
    write.anonymous = write.vital = True
    end_claims(write, device=device.digest)


@action
def let_in(write: Write, *, claim: int) -> None:
    """The device is signed in at once, so it has only to look, however long it has slept."""
    found = _claim_to_answer(write, claim)
    if found.state == Claim.State.GRANTED:
        return
    seat = write.table.seats[found.seat_id]
    if found.state == Claim.State.REFUSED:
        raise Refusal(_("Cette demande a déjà été refusée : personne n’est entré."))
    if not (found.waits and seat.is_player):
        raise Refusal(_("Cette demande a expiré ou a pris fin : personne n’est entré."))
    _answer(write, found, Claim.State.GRANTED)
    sign_in_device(write, seat, Device(found.device, found.label))


@action
def turn_away(write: Write, *, claim: int) -> None:
    found = _claim_to_answer(write, claim)
    if found.state == Claim.State.GRANTED:
        raise Refusal(_("Quelqu’un l’a déjà laissé entrer. Tu peux déconnecter cet appareil depuis le menu."))
    if found.state == Claim.State.WAITING:
        _answer(write, found, Claim.State.REFUSED)


def _refuse_over(write: Write, most: int, claims: Sequence[Claim]) -> None:
    if len(claims) >= most:
        raise TooManyClaims(max(1, math.ceil((claims[-most].expires_at - write.now).total_seconds())))


def _claim_to_answer(write: Write, pk: int) -> Claim:
    found = write.campaign.claims.filter(pk=pk).first()
    if found is None or not (write.seat.is_mc or found.seat_id == write.seat.pk):
        raise NotYours
    return found


def _answer(write: Write, claim: Claim, state: Claim.State) -> None:
    write.vital = True
    claim.state = state
    claim.save(update_fields=["state"])
    write.mark(write.table.seats[claim.seat_id], "claims")
