from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from sheets.models import PJ, Card, Seat

_MOST_NAMED = 10


class Refusal(Exception):
    """An action changed nothing. The message says why, beside `field` if there is one."""

    def __init__(self, message: str, *, field: str = "") -> None:
        super().__init__(message)
        self.field = field


def too_long(text: str, limit: int) -> str:
    return _("%(limit)d caractères au plus : ce texte en compte %(length)d.") % {
        "limit": limit,
        "length": len(text),
    }


class Blocked(Refusal):
    """Later cards depend on what would change. `cards` has their titles by ref, if the seat sees them."""

    def __init__(self, cards: dict[int, str], *, unseen: bool, more: int = 0) -> None:
        self.cards = cards
        if unseen:
            super().__init__(_("Rien n’a changé, car une carte cachée en dépend. Demande au MC d’annuler."))
            return
        message = _("Rien n’a changé, car la suite en dépend. Il faut d’abord annuler : %(cards)s.")
        titles = list(dict.fromkeys(cards.values()))
        if more:
            titles.append(
                ngettext("%(count)d autre carte", "%(count)d autres cartes", more) % {"count": more}
            )
        super().__init__(message % {"cards": " / ".join(titles)})


def refuse_because_of(seat: Seat, cards: Sequence[Card]) -> None:
    """Refuse the write if there are any such cards. Those that the seat may not see are not named."""
    if cards:
        seen = [card for card in cards if card.visible_to(seat)]
        named = {card.ref: card.title for card in seen[:_MOST_NAMED]}
        raise Blocked(named, unseen=len(seen) < len(cards), more=len(seen) - len(named))


def refuse_if_dead(pj: PJ) -> None:
    if pj.dead:
        message = _("%(name)s n’est plus de ce monde. Touche d’abord « Ramener à la vie ».")
        raise Refusal(message % {"name": pj.name})
    if not pj.present:
        message = _("%(name)s a quitté la table. Le MC peut annuler ce retrait depuis le journal.")
        raise Refusal(message % {"name": pj.name})


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(_("Ce jet vient de changer. Le voici à jour : rien n’a été dépensé ni modifié."))


class Conflict(Refusal):
    """Someone else saved the same text first."""

    def __init__(self, theirs: str, *, field: str = "value") -> None:
        message = _("Quelqu’un a modifié ce texte en même temps que toi. Voici sa version :")
        super().__init__(message, field=field)
        self.theirs = theirs


class NotYours(Exception):
    """The seat may not do this, or may not know that the thing exists. Both look the same to it."""
