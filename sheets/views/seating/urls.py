from django.urls import path

from sheets.actions import claims
from sheets.forms.entrance import ClaimForm
from sheets.views import house
from sheets.views.access import seated
from sheets.views.gestures import runs
from sheets.views.seating import changes, page, rights

urlpatterns = [
    path("seats", page.seats, name="seats"),
    path("rights", rights.rights, name="rights"),
    path("let-in", seated(runs(claims.let_in, ClaimForm)), name="let-in"),
    path("turn-away", seated(runs(claims.turn_away, ClaimForm)), name="turn-away"),
    path("own-link", changes.own_link, name="own-link"),
    path("seat-<int:ref>-link", changes.new_link, name="new-link"),
    path("seat-<int:ref>-revoke", changes.revoke_links, name="revoke-links"),
    path("seat-<int:ref>-rename", changes.rename, name="rename-seat"),
    path("seat-<int:ref>-mc", changes.set_mc, name="set-mc"),
    path("seat-<int:ref>-remove", changes.remove, name="remove-seat"),
    path("device-<int:ref>-out", changes.sign_out, name="sign-out"),
    path("pj-<int:pj>-lend", changes.lend, name="lend-pj"),
    path("pj-<int:pj>-assign", changes.assign, name="assign-pj"),
    path("pj-<int:pj>-away", changes.mark_away, name="mark-away"),
    path("invitation-replace", changes.replace_invitation, name="replace-invitation"),
    path("invitation-close", changes.close_invitation, name="close-invitation"),
    path("house-rules", house.house_rules, name="house-rules"),
]
