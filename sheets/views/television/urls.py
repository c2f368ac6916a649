from django.urls import path

from sheets.actions import television
from sheets.forms.mc import SwitchForm
from sheets.forms.television import LanguageForm
from sheets.views.television import watching
from sheets.views.television.remote import button, page

urlpatterns = [
    path("tv", page, name="tv-remote"),
    path("tv-open", button(television.open_television, LanguageForm), name="tv-open"),
    path("tv-revoke", button(television.revoke_television), name="tv-revoke"),
    path("tv-new-code", button(television.new_television_code), name="tv-new-code"),
    path("tv-language", button(television.set_television_language, LanguageForm), name="tv-language"),
    path("tv-invite", button(television.invite_on_television, SwitchForm), name="tv-invite"),
    path("tv-clear", button(television.clear_television), name="tv-clear"),
]

public_urlpatterns = [
    path("tv", watching.code, name="tv-code"),
    path("watch/<slug:token>", watching.link, name="tv-link"),
    path("tv/<slug:table>/", watching.page, name="tv-screen"),
    path("tv/<slug:table>/updates", watching.updates, name="tv-updates"),
    path("tv/<slug:table>/picture-<int:picture>", watching.picture, name="tv-picture"),
    path("tv/<slug:table>/portrait-<int:pj>", watching.portrait, name="tv-portrait"),
    path("tv/<slug:table>/invitation", watching.invitation, name="tv-invitation"),
]
