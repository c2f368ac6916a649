from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control

from sheets.actions.carnet.pictures import refuse_past_the_limit, set_picture
from sheets.actions.pictures import fit
from sheets.actions.portraits import CONTENT_TYPE
from sheets.forms.carnet import PictureForm
from sheets.models import Entry, Page, Picture, Seat
from sheets.views.access import seated
from sheets.views.gestures import Gesture, Invalid, acts


@seated
def picture(request: HttpRequest, seat: Seat, picture: int, column: str) -> HttpResponse:
    """A browser may keep it, but asks each time whether its seat still knows the page."""
    found = get_object_or_404(Picture.objects.only("page"), campaign=seat.campaign_id, ref=picture)
    known = Page.objects.visible_to(seat) | Page.objects.removed_by(seat)
    if not known.filter(pk=found.page_id).exists():
        raise Http404
    # After a restore, the same ref may name another picture.
    tag = f'"{seat.campaign.history}"'
    response: HttpResponse = HttpResponseNotModified()
    if request.headers.get("If-None-Match", "").removeprefix("W/") != tag:
        response = HttpResponse(bytes(getattr(found, column)), content_type=CONTENT_TYPE)
    response["ETag"] = tag
    patch_cache_control(response, private=True, no_cache=True)
    return response


@seated
@acts
def upload(gesture: Gesture, page: int) -> Entry | None:
    """Whatever can be refused is refused before the picture is decoded."""
    illustrated = get_object_or_404(Page.objects.visible_to(gesture.seat).brief(), ref=page)
    if not illustrated.owned_by(gesture.seat):
        raise Http404
    form = PictureForm(gesture.request.POST, gesture.request.FILES)
    if not form.is_valid():
        raise Invalid(form)
    refuse_past_the_limit(illustrated)
    return set_picture(gesture.seat, gesture.key, page=page, picture=fit(form.cleaned_data["image"]))
