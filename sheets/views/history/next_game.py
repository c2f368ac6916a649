"""The date of the next game: the MC's panel, and the calendar file."""

from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header

from sheets.models import Seat
from sheets.models.table import Table
from sheets.models.topics import Topic
from sheets.views.access import mc_only, seated
from sheets.views.archive.downloads import file_stem
from sheets.views.links import shared_base

USUAL_LENGTH = timedelta(hours=3)


@mc_only
def panel(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "chronique/next_game_panel.html", {"when": seat.campaign.next_game})


@seated
def calendar_file(request: HttpRequest, seat: Seat) -> HttpResponse:
    # It is slow to import, and most servers never need it.
    from icalendar import Calendar, Event

    campaign = seat.campaign
    if campaign.next_game is None:
        raise Http404
    event, calendar = Event(), Calendar()
    # A calendar moves the event that it already has, if it gets the same UID with a higher sequence.
    event.add("uid", f"tablee-{campaign.slug}-{campaign.session}")
    event.add("sequence", Table(campaign).version([Topic.NEXT_GAME]))
    event.add("dtstamp", timezone.now())
    event.add("dtstart", campaign.next_game)
    event.add("dtend", campaign.next_game + USUAL_LENGTH)
    event.add("summary", campaign.name)
    event.add("url", f"{shared_base(request, campaign)}chronique")
    calendar.add("prodid", "-//Tablee//Tablee//FR")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    filename = f"{file_stem(campaign.name)}.ics"
    return HttpResponse(
        calendar.to_ical(),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )
