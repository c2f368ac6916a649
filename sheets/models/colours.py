"""The colours that tell PJs apart. `static/css/components/colours.css` gives their values."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

# In the order they are handed out, so that a small party gets the ones that differ most.
COLOURS = {
    "pink": _("Rose"),
    "blue": _("Bleu"),
    "lime": _("Anis"),
    "orange": _("Orange"),
    "violet": _("Violet"),
    "teal": _("Turquoise"),
    "yellow": _("Jaune"),
    "red": _("Rouge"),
    "green": _("Vert"),
    "grey": _("Gris"),
}


def free_colour(taken: Iterable[str], wished: str = "") -> str:
    """The first of the least worn colours, unless the `wished` one is as good."""
    return min([wished, *COLOURS] if wished else COLOURS, key=list(taken).count)
