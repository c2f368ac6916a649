"""Getting back into a seat from a new device."""

from sheets.models import Campaign, Claim
from tests.live.stories import story, submit, tap
from tests.visitor import Visitor


@story
def a_lost_phone(game):
    seat, phone = game.demo.maelle, Visitor(game.demo.mc)
    phone.client.cookies.clear()
    phone.client.get("/")
    yield submit(game.mc(), "invitation-replace")
    invitation = f"/join/{Campaign.objects.get(pk=game.campaign.pk).invitation}"
    yield submit(phone, invitation, seat=game.demo.corvin.ref)
    yield submit(phone, invitation, withdraw=1)
    yield submit(phone, invitation, seat=seat.ref)
    yield submit(game.mc(), f"seat-{seat.ref}-rename", name=game.words())
    yield tap(seat, "turn-away", claim=Claim.objects.latest("pk").pk)
    yield submit(phone, invitation, seat=seat.ref)
    yield tap(game.mc(), "let-in", claim=Claim.objects.latest("pk").pk)
