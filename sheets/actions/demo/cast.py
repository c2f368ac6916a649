"""The demo's four PJs, and their players."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from rules.character import ATTRIBUTES
from rules.moves import GearKind
from rules.roll import Asked
from sheets.actions import changes, dice, gear, liens, pjs, posts, rolls, seats, steps, texts
from sheets.actions.gear import NewItem
from sheets.models import PJ, Card, Entry, Seat
from sheets.models.counters import Counter
from sheets.models.tokens import version_of

BLANK = version_of("")


@dataclass(frozen=True)
class Player:
    seat: Seat
    pj: PJ
    # The first of their items, which the story has them use.
    item: int

    def roll(
        self, move: str, *faces: int, asked: Asked | None = None, subject: str = "", **setup: Any
    ) -> int:
        with dice.scripted(faces):
            setting = rolls.Setup(**setup)
            return card_of(
                rolls.roll(
                    self.seat, None, pj=self.pj.ref, move=move, setup=setting, asked=asked, subject=subject
                )
            )

    def narrate(self, card: int, text: str) -> None:
        posts.narrate(self.seat, None, card=card, text=text, seen=BLANK)

    def roll_damage(self, card: int, *faces: int) -> None:
        with dice.scripted(faces):
            steps.roll_damage(self.seat, None, card=card)


def seat_the_cast(host: Seat) -> list[Player]:
    maelle = _sit(
        host,
        "Maëlle",
        (2, 1, 0, -1, 1, 0),
        _("Duelliste"),
        NewItem(name=_("Rapière"), kind=GearKind.MELEE, marqueurs=_("précise")),
        NewItem(name=_("Manteau de cuir")),
        description=_("Chassée du guet pour un duel de trop. Elle n’a jamais rendu l’épée."),
        drawbacks=_("Ne refuse jamais un défi."),
    )
    changes.change(maelle.seat, None, counter=Counter.of(maelle.pj, "armour"), delta=1)
    corvin = _sit(
        host,
        "Corvin",
        (0, 2, -1, 1, 1, 0),
        _("Contrebandier"),
        NewItem(name=_("Pistolet"), kind=GearKind.FIREARM, bonus=1, munitions=3, marqueurs=_("bruyant")),
        NewItem(name=_("Crochets de serrurier")),
        description=_("Il connaît chaque cave du port, et doit de l’argent dans la plupart."),
        drawbacks=_("Son portrait est affiché à la douane."),
    )
    ysee = _sit(
        host,
        "Ysée",
        (-1, 0, 1, 2, 1, 0),
        _("Arcaniste"),
        NewItem(name=_("Lanterne Nae"), kind=GearKind.NAE, fiabilite=4, marqueurs=_("perce la brume")),
        NewItem(name=_("Fusains et croquis")),
        NewItem(
            name=_("Voile de brume"),
            kind=GearKind.SPELL,
            description=_("La brume t’enveloppe, et suit tes pas."),
            ether=True,
            charges=3,
            charges_max=3,
            refills=True,
            move="advienne-que-pourra",
        ),
        description=_("Elle démonte tout ce qui brille, et en remonte une bonne moitié."),
        drawbacks=_("La curiosité passe avant la prudence."),
    )
    odo = _sit(
        host,
        "Odo",
        (0, -1, 2, 0, 1, 1),
        _("Émissaire"),
        NewItem(name=_("Canne ferrée"), kind=GearKind.MELEE),
        NewItem(name=_("Lettres de recommandation"), quantity=3),
        description=_("Un sourire pour chacun, et une mémoire qui n’efface rien."),
        drawbacks=_("A promis la même chose à deux maisons rivales."),
    )
    for player, other, text in (
        (maelle, ysee, _("m’a recousue sans poser de questions.")),
        (maelle, corvin, _("me doit une revanche.")),
        (corvin, odo, _("sait ce que je transportais cette nuit-là.")),
        (ysee, maelle, _("ne sait pas combien je veille sur elle.")),
        (ysee, odo, _("paie mes recherches.")),
        (odo, corvin, _("m’est utile, hélas.")),
    ):
        liens.add_lien(player.seat, None, pj=player.pj.ref, other=other.pj.ref, text=text)
    return [maelle, corvin, ysee, odo]


def _sit(
    host: Seat, name: str, numbers: tuple[int, ...], role: str, *items: NewItem, **written: str
) -> Player:
    assert host.campaign.invitation
    seat = seats.join(invitation=host.campaign.invitation, name=name, device=None)
    pjs.create_pj(seat, None, name=name, attributes=dict(zip(ATTRIBUTES, numbers, strict=True)), role=role)
    pj = seat.pjs.get()
    for field, value in written.items():
        texts.edit_text(seat, None, kind="pj", ref=pj.ref, field=field, value=value, seen=BLANK)
    for item in items:
        gear.add_item(seat, None, pj=pj.ref, item=item)
    return Player(seat, pj, pj.items.all()[0].ref)


def card_of(entry: Entry | None) -> int:
    card: Card | None = entry.card if entry else None
    assert card
    return card.ref
