"""The host's page."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from sheets.actions import seats
from sheets.forms.entrance import CampaignForm
from sheets.views.access import shows_then_acts
from sheets.views.devices import device_of
from sheets.views.gestures import key_of
from sheets.views.host import backups, campaigns, discord, sharing
from sheets.views.host.access import host_only


@host_only
def page(request: HttpRequest) -> HttpResponse:
    return _render(request, CampaignForm())


@host_only
@shows_then_acts
def create(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("host")
    form = CampaignForm(request.POST)
    # The passphrase is the host's own, for other people.
    form.fields.pop("passphrase", None)
    if not form.is_valid():
        return _render(request, form)
    mc = seats.create_campaign(name=form.cleaned_data["name"], device=device_of(request), key=key_of(request))
    return redirect("table", mc.slug)


def _render(request: HttpRequest, form: CampaignForm) -> HttpResponse:
    context = {
        "form": form,
        "on_a_server": bool(settings.PUBLIC_URL),
        **campaigns.context(request),
        **backups.context(),
        **discord.context(),
        **sharing.context(request),
    }
    return render(request, "host/page.html", context, status=422 if form.is_bound else 200)
