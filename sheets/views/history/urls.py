from django.urls import path

from sheets.views.history import pages

urlpatterns = [
    path("history", pages.history, name="history"),
    path("recap-<int:session>", pages.recap, name="recap"),
]
