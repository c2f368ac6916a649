"""What the demo campaign's table wrote of its first game session, in the active language."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from sheets.actions import chronique
from sheets.models import Seat
from sheets.models.tokens import version_of


def write_the_chronique(host: Seat, scribe: Seat) -> None:
    chronique.name_scribe(host, None, session=1, scribe=scribe.ref)
    paragraphs = [
        _(
            "Trois nuits de suite, un navire sans pavillon a accosté à [[la Vieille Darse]], et personne "
            "n’a rien vu. Nous avons voulu savoir qui payait ce silence."
        ),
        _(
            "Ysée a appris où dort le registre des quais : dans le coffre de la capitainerie, dont le second "
            "a la clé. J’ai cru pouvoir acheter le douanier. Celui-ci a souri, "
            "puis il a sonné la cloche."
        ),
        _(
            "Il a fallu un éclair tombé à point pour que Corvin touche sa cible, et tout l’aplomb de Maëlle "
            "pour nous ouvrir un passage. Nous repartons avec trois torches, soixante écus (Corvin m’en "
            "a glissé cinq, pour mon silence) et une question : **pour qui travaille le second ?**"
        ),
    ]
    for field, value in (("title", _("La cloche du douanier")), ("summary", "\n\n".join(paragraphs))):
        chronique.write_chapter(scribe, None, session=1, field=field, value=value, seen=version_of(""))
    next_week = timezone.now() + timedelta(days=7)
    chronique.set_next_game(host, None, when=next_week.replace(hour=19, minute=0, second=0, microsecond=0))
