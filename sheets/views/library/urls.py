from django.urls import path

from sheets.views.library import archetypes, clipboard, editor, index, paste

urlpatterns = [
    path("library", index.library, name="library"),
    path("library-hide", index.hide, name="library-hide"),
    path("library-paste", paste.paste, name="library-paste"),
    path("library-paste-preview", paste.preview, name="library-paste-preview"),
    path("library-clipboard", clipboard.markdown, name="library-clipboard"),
    path("library-correct-<slug:move_id>", paste.correct, name="library-correct"),
    path("library-new", editor.new, name="library-new"),
    path("library-move-<slug:move_id>", editor.edit, name="library-move"),
    path("library-restore-<slug:move_id>", editor.restore, name="library-restore"),
    path("library-delete-<slug:move_id>", editor.delete, name="library-delete"),
    path("library-archetypes", archetypes.add, name="library-archetypes"),
    path("library-archetype-<int:ref>", archetypes.edit, name="library-archetype"),
    path("library-archetype-<int:ref>-delete", archetypes.delete, name="library-archetype-delete"),
    path("library-marqueurs", archetypes.add_marqueur, name="library-marqueurs"),
    path("library-marqueurs-on", archetypes.usual_marqueurs, {"on": True}, name="library-marqueurs-on"),
    path("library-marqueurs-off", archetypes.usual_marqueurs, {"on": False}, name="library-marqueurs-off"),
    path("library-marqueur-<int:ref>", archetypes.edit_marqueur, name="library-marqueur"),
    path("library-marqueur-<int:ref>-delete", archetypes.delete_marqueur, name="library-marqueur-delete"),
]
