from typing import Any

from django.template import Context, Engine
from django.utils.safestring import SafeString


def draw_template(name: str, context: dict[str, Any]) -> SafeString:
    """A fragment's numbers are whole, and asking how its language writes each takes a sixth of the time."""
    return Engine.get_default().get_template(name).render(Context(context, use_l10n=False))
