"""Who sits at the table, and who plays whom. `seats` is about getting in."""

from django.utils.translation import gettext as _

from sheets import limits
from sheets.actions.journal import action, mc_action
from sheets.actions.refusals import Refusal, too_long
from sheets.actions.seats import end_claims, managed_seat
from sheets.actions.write import Write
from sheets.models import PJ, Seat
from sheets.models.facts import Event
from sheets.models.seat import distinct_name
from sheets.models.tokens import new_token


@action
def lend_pj(write: Write, *, pj: int, to: int | None) -> None:
    """Let another seat play a PJ beside its owner. None, or the owner, takes it back."""
    lent = _pj(write, pj)
    borrower = None if to is None else managed_seat(write, to)
    _hand_over(write, lent, lent.seat, None if borrower == lent.seat else borrower)


@action
def assign_pj(write: Write, *, pj: int, to: int | None) -> None:
    """Give a PJ to a seat for good. None puts it back in reserve, for anyone to pick."""
    _hand_over(write, _pj(write, pj), None if to is None else managed_seat(write, to), None)


@action
def mark_away(write: Write, *, pj: int, away: bool) -> None:
    write.set(_pj(write, pj), away=away)


@action
def rename_seat(write: Write, *, seat: int, name: str) -> None:
    """A name that another seat has gets a number."""
    renamed = managed_seat(write, seat)
    name = " ".join(name.split())
    if not name:
        raise Refusal(_("Il faut un nom."), field="name")
    if len(name) > limits.NAME:
        raise Refusal(too_long(name, limits.NAME), field="name")
    others = write.query(Seat).filter(removed=False).exclude(pk=renamed.pk)
    write.set(renamed, name=distinct_name(name, others.values_list("name", flat=True)))


@mc_action
def set_mc(write: Write, *, seat: int, is_mc: bool) -> None:
    named = managed_seat(write, seat)
    if named.is_mc == is_mc:
        return
    _keep_an_mc(write, without=named)
    end_claims(write, seat=named)
    write.set(named, is_mc=is_mc)
    write.rights_changed(named)


@mc_action
def remove_seat(write: Write, *, seat: int) -> None:
    """Its links and devices stop working at once. Its PJs go into reserve, even those that are lent."""
    removed = write.get(Seat, seat)
    if removed.removed:
        return
    _keep_an_mc(write, without=removed)
    for pj in write.find(PJ, seat=removed):
        _hand_over(write, pj, None, None)
    for pj in write.find(PJ, lent_to=removed):
        _hand_over(write, pj, pj.seat, None)
    write.vital = True
    removed.sign_ins.all().delete()
    removed.links.all().delete()
    end_claims(write, seat=removed)
    write.set(removed, removed=True)
    write.rights_changed(removed)


@action
def revoke_links(write: Write, *, seat: int) -> None:
    """Its personal links stop working. The devices that came by them stay signed in."""
    revoked = managed_seat(write, seat)
    write.vital = True
    if revoked.links.all().delete()[0]:
        write.mark(revoked)


@mc_action
def replace_invitation(write: Write, *, shown: str | None = None) -> None:
    """The old invitation stops working. This also reopens a closed table.

    `shown` is the invitation that the MC saw, empty if it was closed. A newer one may already have been sent.
    """
    if shown not in (None, write.campaign.invitation or ""):
        raise Refusal(_("L’invitation a changé entre-temps. La voici à jour : rien n’a été remplacé."))
    end_claims(write)
    write.set(write.campaign, invitation=new_token())


@mc_action
def close_invitation(write: Write) -> None:
    write.vital = True
    end_claims(write)
    write.set(write.campaign, invitation=None)


def _pj(write: Write, ref: int) -> PJ:
    write.require_mc()
    pj = write.pj(ref)
    if not pj.present:
        raise Refusal(_("%(name)s n’est plus à la table.") % {"name": pj.name})
    return pj


def _keep_an_mc(write: Write, *, without: Seat) -> None:
    if not write.query(Seat).filter(is_mc=True, removed=False).exclude(pk=without.pk).exists():
        raise Refusal(_("Une table ne reste pas sans MC : nommes-en d’abord un autre."))


def _hand_over(write: Write, pj: PJ, owner: Seat | None, borrower: Seat | None) -> None:
    before, after = (pj.seat, pj.lent_to), (owner, borrower)
    if before == after:
        return
    write.set(pj, seat=owner, lent_to=borrower)
    write.rights_changed(*before, *after)
    player = borrower or owner
    if pj.present:
        event = Event("seat", f"{pj.name} → {player.name}" if player else pj.name)
        write.new_card(event, pj=pj, **write.audience(secret=player is None))
    # A secret request, or secret damage, is for whoever holds the dice now.
    for card in write.table.in_play(pj):
        if not (card.shown or card.is_roll):
            write.set(card, **write.audience_of(pj, secret=True))
