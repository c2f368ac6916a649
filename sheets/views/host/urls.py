"""Below `/host/`."""

from django.urls import path

from sheets.views.host import access, page, sharing

urlpatterns = [
    path("", page.page, name="host"),
    # `hosting.logs` hides whatever follows `/enter/`.
    path("enter/<slug:token>", access.link, name="host-link"),
    *sharing.urlpatterns,
]
