"""The host's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sheets.views.host import sharing
from sheets.views.host.access import host_only


@host_only
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "host/page.html", sharing.context(request))
