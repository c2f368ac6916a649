"""Whether tables may send to Discord, on the host's page."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from sheets.discord import switch
from sheets.models.discord import Webhook
from sheets.views.access import only_acts
from sheets.views.host.access import host_only


def context() -> dict[str, object]:
    """What `host/discord.html` shows."""
    linked = Webhook.objects.filter(state__in=Webhook.RUNNING).count()
    return {"discord": {"offered": settings.DISCORD, "on": switch.is_on(), "linked": linked}}


@host_only
@only_acts
def turn(request: HttpRequest, *, on: bool) -> HttpResponse:
    switch.turn(on=on)
    return redirect(f"{reverse('host')}#discord")
