from django.urls import path

from sheets.views.reference import pages

public_urlpatterns = [path("rules", pages.rules, name="rules")]
