"""The MC's page for Discord. It shows what the relay last found, and never the address."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse

from sheets.actions import discord
from sheets.discord import switch
from sheets.forms.discord import AddressForm, ChoicesForm
from sheets.forms.fields import Form
from sheets.models import Seat
from sheets.models.discord import Webhook
from sheets.views.access import mc_only, only_acts, shows_then_acts
from sheets.views.gestures import key_of
from sheets.views.pages import seat_page


@mc_only
@shows_then_acts
def page(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return _render(request, seat)
    form = AddressForm(request.POST)
    if switch.is_on() and form.is_valid():
        with form.refusals():
            discord.set_webhook(seat, key_of(request), **form.arguments(), language=request.LANGUAGE_CODE)
            return _back(seat)
    return _render(request, seat, form)


@mc_only
@only_acts
def choose(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = ChoicesForm(request.POST)
    if form.is_valid():
        with form.refusals():
            discord.choose_for_discord(seat, key_of(request), **form.arguments())
            return _back(seat, "?saved")
    return _render(request, seat, form)


@mc_only
@only_acts
def trial(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = Form(request.POST)
    if switch.is_on() and form.is_valid():
        with form.refusals():
            discord.ask_for_trial(seat, key_of(request))
            return _back(seat)
    return _render(request, seat, form)


@mc_only
@only_acts
def remove(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = Form(request.POST)
    with form.refusals():
        discord.remove_webhook(seat, key_of(request))
        return _back(seat)
    return _render(request, seat, form)


def _back(seat: Seat, query: str = "") -> HttpResponse:
    return redirect(reverse("discord", args=[seat.slug]) + query)


def _render(request: HttpRequest, seat: Seat, refused: Form | None = None) -> HttpResponse:
    webhook = Webhook.objects.filter(campaign=seat.campaign).defer("token").first()
    shown = f"{webhook.state} {webhook.trial} {bool(webhook.failures)}" if webhook else ""
    if request.headers.get("Tablee-Shown") == shown:
        return HttpResponse(status=204)
    chosen = {"categories": list(webhook.categories), "language": webhook.language} if webhook else {}
    context = {
        "allowed": switch.is_on(),
        "webhook": webhook,
        "shown": shown,
        "address": refused if isinstance(refused, AddressForm) else AddressForm(),
        "choices": refused if isinstance(refused, ChoicesForm) else ChoicesForm(initial=chosen),
        "refusals": refused.non_field_errors() if refused else (),
        "saved": "saved" in request.GET,
    }
    return seat_page(request, seat, "discord/page.html", context, status=422 if refused else 200)


urlpatterns = [
    path("discord", page, name="discord"),
    path("discord-choices", choose, name="discord-choices"),
    path("discord-trial", trial, name="discord-trial"),
    path("discord-remove", remove, name="discord-remove"),
]
