from django.utils.translation import gettext as _

from sheets.actions.carnet.cards import copy_to_cards
from sheets.actions.carnet.pages import own_page
from sheets.actions.journal import action
from sheets.actions.pictures import Fitted
from sheets.actions.refusals import Refusal
from sheets.actions.write import Write
from sheets.models import Page, Picture


def refuse_past_the_limit(page: Page) -> None:
    """A view calls it too, before the slow decoding."""
    if Picture.objects.filter(campaign=page.campaign_id).exclude(page=page).count() >= Picture.limit:
        message = _(
            "Le Carnet a déjà %(most)d images, corbeille comprise. Retires-en une pour faire de la place."
        )
        raise Refusal(message % {"most": Picture.limit}, field="image")


def store_picture(write: Write, page: Page, picture: Fitted | None) -> None:
    """`picture` comes from `pictures.fit`. None removes the one that the page has."""
    if picture:
        refuse_past_the_limit(page)
    for old in write.find(Picture, page=page):
        write.delete(old)
    if picture:
        write.add(Picture(page=page, **picture._asdict()))
    copy_to_cards(write, page)


@action
def set_picture(write: Write, *, page: int, picture: Fitted | None) -> None:
    store_picture(write, own_page(write, page), picture)
