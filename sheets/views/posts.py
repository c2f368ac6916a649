"""The panels that write a post, reply to a card, and edit one's words."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path

from sheets.actions import posts
from sheets.forms.posts import NarrationForm, PostForm, ReplyForm, RewritingForm
from sheets.models import Card, Seat
from sheets.models.facts import Post
from sheets.models.replies import reply_kind, speakers
from sheets.models.table import Table
from sheets.screens.posts import post_html
from sheets.screens.prose import markdown
from sheets.views.access import seated
from sheets.views.gestures import runs


@seated
def writing(request: HttpRequest, seat: Seat) -> HttpResponse:
    """`?pj=3` says whose screen it is opened from."""
    table = Table(seat.campaign)
    players = [each for each in table.all(Seat) if seat.is_mc and each.is_player]
    signers = speakers(table, seat, request.GET.get("pj", ""))
    context = {"players": players, "speakers": signers, "is_mc": seat.is_mc}
    return render(request, "posts/writing.html", context)


@seated
def replying(request: HttpRequest, seat: Seat, card: int) -> HttpResponse:
    table, answered = _standing(seat, card)
    if not (kind := reply_kind(answered, seat)):
        raise Http404
    is_post = isinstance(answered.facts, Post)
    context = {
        "card": answered,
        "kind": kind,
        "quote": post_html(answered, seat) if is_post else markdown(answered.text or answered.answer),
        "speakers": speakers(table, seat, str(answered.pj.ref) if answered.pj else ""),
        "is_mc": seat.is_mc,
    }
    return render(request, "posts/replying.html", context)


@seated
def rewriting(request: HttpRequest, seat: Seat, card: int) -> HttpResponse:
    _table, written = _standing(seat, card)
    if not written.rewritable_by(seat):
        raise Http404
    return render(request, "posts/rewriting.html", {"card": written})


@seated
def narrating(request: HttpRequest, seat: Seat, card: int) -> HttpResponse:
    _table, rolled = _standing(seat, card)
    if not (rolled.is_roll and rolled.playable_by(seat)):
        raise Http404
    return render(request, "posts/narrating.html", {"card": rolled})


def _standing(seat: Seat, ref: int) -> tuple[Table, Card]:
    table = Table(seat.campaign)
    return table, table.adopt(get_object_or_404(Card.objects.visible_to(seat).standing(), ref=ref))


urlpatterns = [
    path("writing", writing, name="writing"),
    path("post", seated(runs(posts.post, PostForm)), name="post"),
    path("card-<int:card>-replying", replying, name="replying"),
    path("card-<int:card>-reply", seated(runs(posts.reply, ReplyForm)), name="reply"),
    path("card-<int:card>-rewriting", rewriting, name="rewriting"),
    path("card-<int:card>-rewrite", seated(runs(posts.rewrite_post, RewritingForm)), name="rewrite"),
    path("card-<int:card>-withdraw", seated(runs(posts.withdraw_post)), name="withdraw-post"),
    path("card-<int:card>-narrating", narrating, name="narrating"),
    path("card-<int:card>-narrate", seated(runs(posts.narrate, NarrationForm)), name="narrate"),
]
