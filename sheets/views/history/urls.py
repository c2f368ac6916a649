from django.urls import path

from sheets.actions import chronique
from sheets.forms.chronique import NextGameForm, ScribeForm
from sheets.views.access import mc_only
from sheets.views.gestures import runs
from sheets.views.history import book, next_game, pages, previously

urlpatterns = [
    path("history", pages.history, name="history"),
    path("recap-<int:session>", pages.recap, name="recap"),
    path("recap-<int:session>-draft", pages.draft, name="recap-draft"),
    path("recap-<int:session>-scribe", mc_only(runs(chronique.name_scribe, ScribeForm)), name="scribe"),
    path("chronique", book.book, name="chronique"),
    path("export-chronique", book.export, name="export-chronique"),
    path("previously", previously.previously, name="previously"),
    path("next-game", mc_only(runs(chronique.set_next_game, NextGameForm)), name="next-game"),
    path("next-game-none", mc_only(runs(chronique.set_next_game)), {"when": None}, name="next-game-none"),
    path("next-game-panel", next_game.panel, name="next-game-panel"),
    path("next-game.ics", next_game.calendar_file, name="next-game-file"),
]
