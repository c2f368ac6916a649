"""What a Marqueur does, in the reader's language."""

from django.utils.translation import gettext as _

from rules.marqueurs import Acting
from rules.text import signed


def what_it_does(marqueur: Acting) -> list[str]:
    said = [
        marqueur.ignores_armour and _("ignore l’armure"),
        marqueur.pierces and _("perce %(count)d d’armure") % {"count": marqueur.pierces},
        marqueur.damage and _("dommages %(dice)s") % {"dice": signed(marqueur.damage)},
        marqueur.ether and "Ether",
    ]
    return [each for each in said if isinstance(each, str)]
