"""A furnished campaign, played through the same actions as any other, in the active language."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules import read_moves
from rules.adversaries import AdversaryLine
from rules.character import ATTRIBUTES
from rules.dice import parse_dice
from rules.moves import GearKind
from rules.roll import Asked
from sheets.actions import (
    archetypes,
    changes,
    dice,
    etats,
    gear,
    gifts,
    harm,
    library,
    liens,
    mc,
    pjs,
    posts,
    prep,
    rolls,
    seats,
    sessions,
    steps,
    television,
    texts,
)
from sheets.actions.carnet.demo import fill_the_carnet
from sheets.actions.demo_chronique import write_the_chronique
from sheets.actions.demo_moves import add_the_dive
from sheets.actions.demo_posts import whisper
from sheets.actions.demo_scene import prepare_a_scene
from sheets.actions.gear import NewItem
from sheets.models import PJ, Adversary, Archetype, Audience, Card, Clock, Entry, Seat
from sheets.models.counters import Counter
from sheets.models.tokens import version_of

_BLANK = version_of("")


@dataclass(frozen=True)
class _Player:
    seat: Seat
    pj: PJ
    # The first of their items, which the story has them use.
    item: int

    def roll(
        self, move: str, *faces: int, asked: Asked | None = None, subject: str = "", **setup: Any
    ) -> int:
        with dice.scripted(faces):
            setting = rolls.Setup(**setup)
            return _card(
                rolls.roll(
                    self.seat, None, pj=self.pj.ref, move=move, setup=setting, asked=asked, subject=subject
                )
            )

    def roll_damage(self, card: int, *faces: int) -> None:
        with dice.scripted(faces):
            steps.roll_damage(self.seat, None, card=card)


@transaction.atomic
def create_demo() -> list[tuple[str, Seat]]:
    """The MC's seat, then one per PJ. No device is signed in to any of them."""
    host = seats.create_campaign(name="Les Brumes du port", device=None, demo=True)
    cast = _cast(host)
    _prepare(host)
    _fill_the_library(host)
    add_the_dive(host, cast[0].pj, cast[1].pj)
    fill_the_carnet(host, cast[1].seat)
    _first_session(host, *cast)
    write_the_chronique(host, cast[3].seat)
    _second_session(host, *cast)
    prepare_a_scene(host)
    television.open_television(host, None, language=get_language() or "fr")
    names = ["MC", *(player.pj.name for player in cast)]
    fresh = Seat.objects.filter(campaign=host.campaign_id).select_related("campaign")
    return list(zip(names, fresh, strict=True))


def _cast(host: Seat) -> list[_Player]:
    maelle = _sit(
        host,
        "Maëlle",
        (2, 1, 0, -1, 1, 0),
        _("Duelliste"),
        NewItem(name=_("Rapière"), kind=GearKind.MELEE, marqueurs=_("précise")),
        NewItem(name=_("Manteau de cuir")),
        description=_("Chassée de la garde du port pour un duel de trop. Elle a gardé l’épée."),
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
        NewItem(name=_("Carnet de croquis")),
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
        description=_("Un sourire pour chacun, et un carnet où tout est noté."),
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
) -> _Player:
    assert host.campaign.invitation
    seat = seats.join(invitation=host.campaign.invitation, name=name, device=None)
    pjs.create_pj(seat, None, name=name, attributes=dict(zip(ATTRIBUTES, numbers, strict=True)), role=role)
    pj = seat.pjs.get()
    for field, value in written.items():
        texts.edit_text(seat, None, kind="pj", ref=pj.ref, field=field, value=value, seen=_BLANK)
    for item in items:
        gear.add_item(seat, None, pj=pj.ref, item=item)
    return _Player(seat, pj, pj.items.all()[0].ref)


def _prepare(host: Seat) -> None:
    lines = [
        AdversaryLine(_("Docker"), 9, 1, "1d6", (_("perforant 1"),)),
        AdversaryLine(_("Molosse"), 6, 0, "max(2d6)", (_("rapide"),)),
        AdversaryLine(_("Le second du capitaine"), 12, 2, "1d6+2", notes=_("Fuit dès qu’il est blessé.")),
    ]
    prep.add_adversaries(host, None, lines=lines)
    prep.add_clock(host, None, name=_("Le guet arrive"), size=6)
    prep.add_clock(host, None, name=_("Le navire lève l’ancre"), size=4)
    secret = _("La cargaison est du **gailletin**. Le capitaine du port l’ignore ; son second, non.")
    mc.note(host, None, text=secret, audience=Audience.MC)
    pitch = _("Depuis trois nuits, un navire sans pavillon accoste dans la brume. **Que décharge-t-il ?**")
    mc.note(host, None, text=pitch, audience=Audience.TABLE)


def _fill_the_library(host: Seat) -> None:
    archetypes.add_marqueur(host, None, name=_("bruyant"), text=_("Tout le quartier l’entend."))
    archetypes.add_marqueur(host, None, name=_("précise"), text=_("Elle trouve le défaut d’une cuirasse."))
    archetypes.add_archetype(host, None, kind="role", name=_("Arcaniste"))
    arcanist = Archetype.objects.get(campaign=host.campaign_id)
    # Pasted, as an MC would.
    text = _(
        "Lire la brume (ESP)\nQuand tu cherches un présage dans la brume, lance ESP.\n"
        "Sur 10+, elle te montre ce qui approche.\nSur 7-9, tu le vois, et il te voit aussi."
    )
    library.add_moves(host, None, moves=read_moves(text), scope=library.Scope(archetype=arcanist.ref))


def _first_session(host: Seat, maelle: _Player, corvin: _Player, ysee: _Player, odo: _Player) -> None:
    asked = Asked("where", (_("le registre des quais"),))
    card = ysee.roll("enqueter", 2, 4, asked=asked, subject=_("Le capitaine du port"))
    steps.keep(ysee.seat, None, card=card)
    answer = _("Dans le coffre de la capitainerie, dont le second garde la clé.")
    texts.edit_card(host, None, card=card, field="answer-0", value=answer, seen=_BLANK)

    card = odo.roll("negocier", 1, 2)
    mc.answer(host, None, card=card, mc_move="threat", line=_("Le douanier sourit, et sonne la cloche."))

    card = corvin.roll("tirer", 1, 3, weapon=corvin.item)
    steps.spend_destin(corvin.seat, None, card=card, step=0, destin=1)
    fate = _("Un éclair illumine le quai au bon moment.")
    texts.edit_card(corvin.seat, None, card=card, field="fate", value=fate, seen=_BLANK)
    steps.choose(corvin.seat, None, card=card, option="several-tries")
    corvin.roll_damage(card, 4)

    maelle.roll("en-imposer", 6, 4, attribute="SOL")
    whisper(host, corvin.seat)
    mc.answer_all(host, None)
    gifts.give_loot(host, None, line=_("3 torches, 60 écus"))
    gifts.give(corvin.seat, None, pj=None, to=corvin.pj.ref, items={}, money=20)
    gifts.give(corvin.seat, None, pj=corvin.pj.ref, to=odo.pj.ref, items={}, money=5)
    ending = _card(sessions.open_session_end(host, None))
    xp = {player.pj.ref: 2 for player in (maelle, corvin, ysee, odo)}
    sessions.confirm_session_end(host, None, card=ending, xp=xp)


def _second_session(host: Seat, maelle: _Player, corvin: _Player, ysee: _Player, odo: _Player) -> None:
    docker, hound, _mate = Adversary.objects.filter(campaign=host.campaign_id)
    watch, _ship = Clock.objects.filter(campaign=host.campaign_id)
    for row in (docker, hound, watch):
        prep.reveal(host, None, model=type(row), ref=row.ref, revealed=True)
    changes.change(host, None, counter=Counter.of(watch, "filled"), delta=2)

    card = ysee.roll("aider-ou-interferer", 5, 4, attribute="ESP", target=maelle.pj.ref)
    steps.choose(ysee.seat, None, card=card, option="help")
    card = maelle.roll("sortir-la-lame", 2, 4, weapon=maelle.item)
    told = _("Je saute du bastingage, droit sur le plus grand.")
    posts.narrate(maelle.seat, None, card=card, text=told, seen=_BLANK)
    maelle.roll_damage(card, 3)
    prep.hit(host, None, card=card, adversaries=[docker.ref])
    mc.answer(host, None, card=card, mc_move="damage", line=_("Son crochet te laboure l’épaule."))
    with dice.scripted([3]):
        harm.harm(maelle.seat, None, pjs=[maelle.pj.ref], formula=parse_dice("1d6"))

    steps.keep(odo.seat, None, card=odo.roll("en-imposer", 5, 3, attribute="TEM"))
    etats.add_etat(host, None, pj=corvin.pj.ref, line=_("Essoufflé −1 SOL"))
    etats.add_etat(ysee.seat, None, pj=ysee.pj.ref, line=_("Trempée"))
    # Left for the MC to answer.
    steps.keep(corvin.seat, None, card=corvin.roll("advienne-que-pourra", 4, 2, attribute="CEL"))


def _card(entry: Entry | None) -> int:
    card: Card | None = entry.card if entry else None
    assert card
    return card.ref
