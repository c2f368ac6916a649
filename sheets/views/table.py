"""The two screens of play, and what they fetch."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render

from sheets.actions import presence as attendance
from sheets.actions import safety
from sheets.forms.mc import SwitchForm
from sheets.models import PJ, Card, Entry, Seat
from sheets.models.table import Table
from sheets.screens.cards import draw_cards
from sheets.screens.journal import journal_page
from sheets.screens.panels import odds_table
from sheets.screens.screen import MC, Screen
from sheets.views.access import mc_only, seated
from sheets.views.gestures import Gesture, acts, catch_up, key_of, receipt, recorded
from sheets.views.history.previously import previously_for
from sheets.views.links import is_navigation, is_sent_by_a_page, public_link
from sheets.views.pages import seat_page


@seated
def table(request: HttpRequest, seat: Seat) -> HttpResponse:
    table = Table(seat.campaign)
    if seat.is_mc:
        context = {"journal": journal_page(table, seat, todo=True), "previously": previously_for(table, seat)}
        return seat_page(request, seat, "mc/screen.html", context, screen=Screen(table, seat, MC))
    played = table.played_by(seat)
    if not played:
        return redirect("new-pj", seat.slug)

    def preference(pj: PJ) -> tuple[bool, bool, float]:
        return not pj.dead, pj.seat_id == seat.pk, pj.acted_at.timestamp() if pj.acted_at else 0

    return _play(request, Screen(table, seat, f"pj-{max(played, key=preference).ref}"))


@seated
def play(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    screen = Screen(Table(seat.campaign), seat, f"pj-{pj}")
    if not screen.allowed:
        raise Http404
    return _play(request, screen)


def _play(request: HttpRequest, screen: Screen) -> HttpResponse:
    context = {
        "journal": journal_page(screen.table, screen.seat),
        "odds": odds_table(),
        "previously": previously_for(screen.table, screen.seat),
    }
    return seat_page(request, screen.seat, "player/screen.html", context, screen=screen)


@seated
def updates(request: HttpRequest, seat: Seat) -> HttpResponse:
    """What the socket would have sent. With a key, it also says whether that gesture arrived."""
    attendance.seen_polling(seat)
    entry = recorded(seat, key_of(request))
    if entry:
        seat.campaign.refresh_from_db()
    return HttpResponse(
        catch_up(request, seat, Table(seat.campaign)), headers=receipt(entry) if entry else {}
    )


@seated
def older(request: HttpRequest, seat: Seat, before: int) -> HttpResponse:
    page = journal_page(Table(seat.campaign), seat, before=before)
    return render(request, "table/journal_older.html", {"journal": page, "fetched": True})


@seated
def card(request: HttpRequest, seat: Seat, card: int) -> HttpResponse:
    found = get_object_or_404(Card.objects.visible_to(seat), ref=card)
    table = Table(seat.campaign)
    if not is_navigation(request) or is_sent_by_a_page(request):
        return HttpResponse(draw_cards(table, seat, [found]))
    [drawn] = draw_cards(table, seat, [found], controls=False)
    context = {"card": table.adopt(found), "drawn": drawn}
    return seat_page(request, seat, "history/card.html", context, screen=Screen(table, seat))


@seated
def fragment(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    html = Screen(Table(seat.campaign), seat, request.headers.get("Tablee-Screen", "")).fragment(name)
    if html is None:
        raise Http404
    return HttpResponse(html)


@mc_only
def presence(request: HttpRequest, seat: Seat) -> HttpResponse:
    return JsonResponse({"connected": attendance.connected(seat.campaign)})


@mc_only
def invite(request: HttpRequest, seat: Seat) -> HttpResponse:
    token = seat.campaign.invitation
    address = token and public_link(request, "invitation", token)
    return render(request, "mc/invite.html", {"address": address})


@seated
@acts
def pause(gesture: Gesture) -> Entry | None:
    return safety.pause(gesture.seat, None, paused=gesture.read(SwitchForm).cleaned_data["on"])
