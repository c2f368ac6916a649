"""What the demo's MC has prepared."""

from dataclasses import replace

from django.utils.translation import gettext as _

from rules import read_moves
from rules.adversaries import AdversaryLine
from rules.moves import Effect, Kind
from rules.scenes import read_scene
from sheets.actions import archetypes, foes, library, mc, prep, scenes, texts
from sheets.actions.demo.cast import BLANK
from sheets.models import PJ, Adversary, Archetype, Audience, Scene, Seat


def prepare_the_quay(host: Seat) -> None:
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


def fill_the_library(host: Seat) -> None:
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


def add_the_dive(host: Seat, *divers: PJ) -> None:
    """A Move that some PJs share, and that waits for the MC's request."""
    (move,) = read_moves(
        _(
            "Plonger dans le port (SOL)\nQuand tu te jettes dans l’eau noire, lance SOL.\n"
            "Sur 10+, tu ressors où tu veux.\nSur 7-9, tu ressors, en claquant des dents.\n"
            "Sur 6-, la houle te plaque contre la coque."
        )
    )
    chilled = Effect(Kind.GIVE_ETAT, etat=_("Frissons −1 CEL"))
    effects = {"7-9": (chilled,), "6-": (chilled, Effect(Kind.SUFFER, formula="1d4"))}
    outcomes = {band: replace(each, effects=effects.get(band, ())) for band, each in move.outcomes.items()}
    scope = library.Scope(shared_with=tuple(pj.ref for pj in divers), on_request=True)
    library.add_moves(host, None, moves=[replace(move, icon="wind", outcomes=outcomes)], scope=scope)


def prepare_the_warehouse(host: Seat) -> None:
    scenes.add_scene(host, None, name=_("L’entrepôt 7, à minuit"))
    scene = Scene.objects.get(campaign=host.campaign_id)
    lines = [
        _("Matelot ×4, 4 PV, 1d6"),
        _("Lieu : %(name)s") % {"name": _("La Vieille Darse")},
        _("PNJ : %(name)s") % {"name": _("La comtesse Orsane")},
        _("Horloge : Le feu gagne : Une odeur d’huile ; Les caisses fument ; La porte brûle ; Le toit cède"),
        _("Butin : Le registre volé, 60 écus"),
    ]
    scenes.add_to_scene(host, None, lines=read_scene("\n".join(lines)), scene=scene.ref)
    notes = _(
        "Le second apporte le registre à la comtesse, qui veut le brûler, et l’entrepôt avec. "
        "Si Maëlle ou Corvin fuit par l’eau, demande Plonger dans le port."
    )
    texts.edit_text(host, None, kind="scene", ref=scene.ref, field="notes", value=notes, seen=BLANK)
    foes.keep_foe(host, None, adversary=Adversary.objects.filter(scene=scene)[0].ref)
