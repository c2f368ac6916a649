"""What the MC does to the table's screen. None of it makes a card."""

import secrets

from django.utils import timezone
from django.utils.translation import gettext as _

from sheets.actions.journal import mc_action
from sheets.actions.refusals import Refusal
from sheets.actions.write import Write
from sheets.models.television import CODE_LENGTH, CODE_LETTERS, CODE_LIFE, Television
from sheets.models.topics import Topic


def _change(write: Write, **values: object) -> None:
    if not Television.objects.filter(campaign=write.campaign).update(**values):
        raise Refusal(_("L’écran de la table a été coupé. Crée d’abord un nouveau lien."))
    write.touch(Topic.TELEVISION)


@mc_action
def open_television(write: Write, *, language: str) -> None:
    """A link that exists is kept: a screen may be using it."""
    _television, made = Television.objects.get_or_create({"language": language}, campaign=write.campaign)
    if made:
        write.touch(Topic.TELEVISION)


@mc_action
def revoke_television(write: Write) -> None:
    write.vital = True
    deleted, _by_model = Television.objects.filter(campaign=write.campaign).delete()
    if deleted:
        write.touch(Topic.TELEVISION)


@mc_action
def new_television_code(write: Write) -> None:
    code = "".join(secrets.choice(CODE_LETTERS) for _place in range(CODE_LENGTH))
    _change(write, code=code, code_until=write.now + CODE_LIFE)


@mc_action
def set_television_language(write: Write, *, language: str) -> None:
    _change(write, language=language, language_changed=write.number)


@mc_action
def invite_on_television(write: Write, *, on: bool) -> None:
    write.vital = not on
    if on and not write.campaign.invitation:
        raise Refusal(_("L’invitation est fermée. Tu peux en ouvrir une nouvelle dans Places et appareils."))
    _change(write, invitation=write.campaign.invitation if on else "")


@mc_action
def clear_television(write: Write) -> None:
    """Back to the scene. Players keep the page that was shown."""
    _change(write, cleared=write.campaign.last_ref)


def redeem_code(code: str) -> Television | None:
    """A code works once, since whoever watches the screen sees it being typed."""
    valid = Television.objects.filter(code=code, code_until__gt=timezone.now())
    found = valid.select_related("campaign").first()
    return found if found and valid.update(code=None) else None
