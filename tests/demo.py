from types import SimpleNamespace

from django.apps import apps
from django.db import transaction
from django.utils.translation import get_language

from sheets.actions.demo import create_demo
from sheets.models import Campaign, Seat, Television

# By language, the rows of a demo that was played into an empty database. Storing them again is much quicker.
_ROWS = {}
_TOKENS = {Campaign: ("slug", "invitation", "history"), Seat: ("slug",), Television: ("token",)}


def new_demo():
    """The demo campaign. `mc`, `maelle`… are seats, and `maelle.pj` is that seat's PJ."""
    if Campaign.objects.exists():
        create_demo()
    elif get_language() in _ROWS:
        _store(_ROWS[get_language()])
    else:
        create_demo()
        models = apps.get_app_config("sheets").get_models()
        _ROWS[get_language()] = {model: list(model.objects.values()) for model in models}
    seats = list(Seat.objects.filter(campaign=Campaign.objects.latest("pk")))
    for seat in seats:
        seat.pj = seat.pjs.first()
    names = ("mc", "maelle", "corvin", "ysee", "odo")
    return SimpleNamespace(campaign=seats[0].campaign, **dict(zip(names, seats, strict=True)))


@transaction.atomic
def _store(rows):
    """With new tokens, since caches and allowances go by them."""
    for model, records in rows.items():
        tokens = [model._meta.get_field(name) for name in _TOKENS.get(model, ())]
        model.objects.bulk_create(
            model(**record | {token.name: token.get_default() for token in tokens}) for record in records
        )
