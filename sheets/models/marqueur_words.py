"""What a Marqueur does, in the reader's language."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from rules.marqueurs import Acting, acting
from rules.text import signed


def what_it_does(marqueur: Acting) -> list[str]:
    said = [
        marqueur.ignores_armour and _("ignore l’armure"),
        marqueur.pierces and _("perce %(count)d d’armure") % {"count": marqueur.pierces},
        marqueur.damage and _("dommages %(dice)s") % {"dice": signed(marqueur.damage)},
        marqueur.ether and "Ether",
    ]
    return [each for each in said if isinstance(each, str)]


def in_working(marqueurs: Iterable[Acting]) -> str:
    """Each by its name, and with what it does unless the name says just that."""
    return " · ".join(
        each.name
        if acting(each.name, {}, usual=True) == (each,)
        else f"{each.name} ({', '.join(what_it_does(each))})"
        for each in marqueurs
    )
