"""The scene that the demo campaign has ready, in the active language."""

from django.utils.translation import gettext as _

from rules.scenes import read_scene
from sheets.actions import foes, scenes
from sheets.models import Adversary, Scene, Seat


def prepare_a_scene(host: Seat) -> None:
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
    foes.keep_foe(host, None, adversary=Adversary.objects.filter(scene=scene)[0].ref)
