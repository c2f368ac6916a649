"""Below `/host/`."""

from django.urls import path

from sheets.views import guide
from sheets.views.host import access, backups, campaigns, discord, page, sharing

urlpatterns = [
    path("", page.page, name="host"),
    # `hosting.logs` hides whatever follows `/enter/`.
    path("enter/<slug:token>", access.link, name="host-link"),
    path("guide", guide.hosting, name="hosting-guide"),
    path("new", page.create, name="host-create"),
    path("campaigns/<slug:campaign>", campaigns.enter, name="host-enter"),
    path("backups/now", backups.back_up_now, name="host-back-up"),
    path("backups/on", backups.turn, {"on": True}, name="host-backups-on"),
    path("backups/off", backups.turn, {"on": False}, name="host-backups-off"),
    # By its last word, `hosting.dispatch` queues it with the large files.
    path("backups/<slug:name>/export", backups.download, name="host-backup"),
    path("discord/on", discord.turn, {"on": True}, name="host-discord-on"),
    path("discord/off", discord.turn, {"on": False}, name="host-discord-off"),
    *sharing.urlpatterns,
]
