from django.urls import include, path

from sheets.actions.carnet import merging, pages, showing, theories, writing
from sheets.actions.carnet.pictures import set_picture
from sheets.forms import carnet as forms
from sheets.views.access import mc_only, seated
from sheets.views.carnet import pictures, reading, subjects
from sheets.views.gestures import runs

keep_theory = seated(runs(theories.keep_theory))

page_patterns = [
    path("", reading.page, name="page"),
    path("-kind", seated(runs(pages.sort_page, forms.KindForm)), name="sort-page"),
    path("-show", seated(runs(showing.show_page, forms.ReadersForm)), name="show-page"),
    path("-take-back", seated(runs(showing.take_back_page, forms.ReadersForm)), name="take-back-page"),
    path("-tick", seated(runs(writing.tick, forms.TickForm)), name="tick"),
    path("-mentions", seated(runs(writing.create_mentioned)), name="create-mentioned"),
    path("-theory", seated(runs(theories.add_theory, forms.TheoryForm)), name="add-theory"),
    path("-no-picture", seated(runs(set_picture)), {"picture": None}, name="remove-picture"),
    path("-merge", mc_only(runs(merging.merge_page, forms.MergeForm)), name="merge-page"),
    path("-remove", seated(runs(pages.remove_page)), name="remove-page"),
    path("-restore", seated(runs(pages.restore_page)), name="restore-page"),
]

urlpatterns = [
    path("carnet", reading.index, name="carnet"),
    path("carnet-names", reading.suggestions, name="page-names"),
    *subjects.urlpatterns,
    path("pages", seated(runs(pages.add_page, forms.NewPageForm)), name="add-page"),
    path("page-named", reading.named, name="page-named"),
    path("page-<int:page>", include(page_patterns)),
    path("theory-<int:theory>-remove", keep_theory, {"present": False}, name="remove-theory"),
    path("theory-<int:theory>-restore", keep_theory, {"present": True}, name="restore-theory"),
    path("picture-<int:picture>", pictures.picture, {"column": "image"}, name="picture"),
    path("picture-<int:picture>-small", pictures.picture, {"column": "thumbnail"}, name="thumbnail"),
    # `sheets.hosting` knows an upload by the start of its path.
    path("import-picture-<int:page>", pictures.upload, name="upload-picture"),
]
