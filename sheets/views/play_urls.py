"""États, using an item, and free rolls."""

from django.urls import path

from sheets.actions import etats, free_rolls, using
from sheets.forms.rolls import EtatForm, FreeRollForm
from sheets.views import etats as etat_views
from sheets.views import rolls
from sheets.views.access import seated
from sheets.views.gestures import runs

urlpatterns = [
    path("pj-<int:pj>-etats", etat_views.panel, name="etats"),
    path("pj-<int:pj>-etat-reading", etat_views.reading, name="etat-reading"),
    path("pj-<int:pj>-etat", seated(runs(etats.add_etat, EtatForm)), name="add-etat"),
    path("pj-<int:pj>-dice", rolls.free_roll_panel, name="free-roll-panel"),
    path("pj-<int:pj>-free-roll", seated(runs(free_rolls.roll_freely, FreeRollForm)), name="free-roll"),
    path("item-<int:item>-move", rolls.item_panel, name="item-panel"),
    path("item-<int:item>-use", seated(runs(using.use_item)), name="use-item"),
]
