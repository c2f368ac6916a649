"""The demo campaign's Carnet, in the active language."""

from functools import cache
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from sheets.actions.carnet.pages import new_page
from sheets.actions.carnet.pictures import store_picture
from sheets.actions.carnet.showing import make_known, show
from sheets.actions.carnet.theories import add_theory
from sheets.actions.carnet.writing import write_text
from sheets.actions.journal import mc_action
from sheets.actions.pictures import Fitted, with_thumbnail
from sheets.actions.write import Write
from sheets.models import Page, PageKind, Seat


@cache
def harbour_picture() -> Fitted:
    return with_thumbnail(Path(settings.STATICFILES_DIRS[0], "demo/darse.webp").read_bytes())


def _pages() -> list[tuple[PageKind, str, str, str]]:
    """Each one's kind, name, text and secret."""
    return [
        (
            PageKind.LIEU,
            _("La Vieille Darse"),
            _(
                "Le plus ancien bassin du port. Les entrepôts y sont à [[la Guilde des pilotes]], "
                "et la brume n’en sort jamais tout à fait."
            ),
            _(
                "| Heure | Sur le quai |\n| - | - |\n| Minuit | Deux dockers et un molosse |\n"
                "| Deux heures | Le navire accoste |\n| L’aube | Le guet passe |"
            ),
        ),
        (
            PageKind.PNJ,
            _("Le capitaine du port"),
            _(
                "Tient les registres de [[la Vieille Darse]]. "
                "Dîne un peu trop souvent chez [[la comtesse Orsane|une dame de la ville haute]]."
            ),
            _(
                "Il doit 900 écus à [[la Guilde des pilotes]], et craint pour sa fille.\n\n"
                "- [x] Il refuse de montrer le registre\n- [ ] Il avoue sa dette\n- [ ] Il demande de l’aide"
            ),
        ),
        (
            PageKind.FACTION,
            _("La Guilde des pilotes"),
            _("Aucun navire ne franchit la passe sans l’un des leurs à la barre."),
            "",
        ),
        (
            PageKind.PNJ,
            _("La comtesse Orsane"),
            _("Veuve, riche, et de toutes les fêtes."),
            _("Le navire est à elle. Elle a écrit [[la lettre au sceau brisé]]."),
        ),
        (
            PageKind.INDICE,
            _("La lettre au sceau brisé"),
            _("> Minuit, entrepôt 7, à [[la Vieille Darse]]. Venez seul."),
            _("À montrer à qui fouille le bureau de la capitainerie."),
        ),
    ]


def _write_pages(write: Write) -> None:
    written = _pages()
    pages = [new_page(write, name, kind=kind) for kind, name, *_texts in written]
    for page, (*_head, text, secret) in zip(pages, written, strict=True):
        write_text(write, page, "text", text)
        write_text(write, page, "secret", secret)
    harbour, captain, guild, *_hidden = pages
    store_picture(write, harbour, harbour_picture())
    show(write, harbour)
    make_known(write, captain)
    make_known(write, guild)


def fill_the_carnet(host: Seat, player: Seat) -> None:
    mc_action(_write_pages)(host, None)
    captain = Page.objects.visible_to(player).get(kind=PageKind.PNJ)
    add_theory(player, None, page=captain.ref, text=_("Il couvre quelqu’un. Sa fille ?"))
