"""What the demo's players write."""

from django.utils.translation import gettext as _

from sheets.actions import posts
from sheets.models import Seat


def whisper(host: Seat, player: Seat) -> None:
    """A word to the MC alone, and its answer."""
    text = _("Pendant que les autres regardent la brume, je relève le **sceau** des caisses.")
    entry = posts.post(player, None, text=text, pj=player.pjs.get().ref, secret=True)
    assert entry
    assert entry.card
    posts.reply(host, None, card=entry.card.ref, text=_("Tu le connais : c’est celui de ton créancier."))
