"""Finding an invitation or a personal link in whatever was pasted. Its host is ignored."""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import unquote

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from rules.text import plain
from sheets.models import Campaign, Link
from sheets.models.tokens import digest, new_token

# A token may end in "-" or "_", so only its length tells it from the punctuation that follows.
_TOKEN = rf"[A-Za-z0-9_-]{{{len(new_token())}}}"
_ROUTES = {"join": "invitation", "enter": "link"}
_START = "(?i:(join|enter))/"


class PastedLink(NamedTuple):
    # The name of its route, or "" for a token alone.
    route: str
    token: str


def links_in(text: str) -> set[PastedLink]:
    # A chat or a mail scanner wraps a link in its own, sometimes twice. A keyboard joins two hyphens.
    text = plain(unquote(unquote(text)).replace("—", "--"))
    # Markdown escapes underscores.
    text = "".join(each for each in text if each != "\\" and unicodedata.category(each) not in ("Cf", "Mn"))
    found = re.findall(f"{_START}({_TOKEN})", text, re.ASCII)
    return {PastedLink(_ROUTES[start.lower()], token) for start, token in found}


def _rejoined_in(text: str) -> set[PastedLink]:
    """A mail breaks long lines. Only a token that exists tells that from a cut link followed by words."""
    found = links_in(re.sub(r"\s", "", unquote(unquote(text))))
    invitations = Campaign.objects.filter(invitation__in=[each.token for each in found])
    personal = Link.objects.filter(digest__in=[digest(each.token) for each in found])
    known = {*invitations.values_list("invitation", flat=True), *personal.values_list("digest", flat=True)}
    return {each for each in found if known & {each.token, digest(each.token)}}


def read_link(text: str) -> PastedLink:
    links = links_in(text) | _rejoined_in(text)
    if len(links) == 1:
        return links.pop()
    if links:
        raise ValidationError(_("Ce texte contient plusieurs liens. Ne colle que le tien."))
    if alone := re.fullmatch(rf"[^\w-]*({_TOKEN})[^\w-]*", plain(text)):
        return PastedLink("", alone[1])
    if re.search(f"/{_START}", text):
        raise ValidationError(_("Ce lien est incomplet. Copie-le en entier, puis recolle-le."))
    if re.search(r"/t/[0-9a-f]{12}", text):
        raise ValidationError(
            _("C’est l’adresse d’une page. Colle plutôt l’invitation ou ton lien personnel.")
        )
    raise ValidationError(
        _("Ce texte ne contient ni invitation ni lien personnel. Demande le lien à ton MC.")
    )
