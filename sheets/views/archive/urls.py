"""`sheets.hosting` knows uploads and downloads by paths that start with import, export or portrait."""

from django.urls import path

from sheets.views.archive import copying, data, downloads, importing, markdown, portraits, printing

urlpatterns = [
    path("data", data.data, name="data"),
    path("import", data.import_file, name="import-part"),
    path("import-pack", data.import_large_file, name="import-pack"),
    path("import-carnet", markdown.upload, name="import-carnet"),
    path("import-preview", markdown.preview, name="import-preview"),
    path("import-as-new", copying.copy, name="copy-campaign"),
    path("imported", importing.imported, name="imported"),
    path("delete", data.delete, name="delete-campaign"),
    path("export-campaign", downloads.campaign, name="export-campaign"),
    path("export-pack", downloads.pack, name="export-pack"),
    path("export-carnet", downloads.carnet, name="export-carnet"),
    path("export-journal", downloads.journal, name="export-journal"),
    path("export-pj-<int:pj>", downloads.one_pj, name="export-pj"),
    path("portrait-<int:pj>", portraits.portrait, name="portrait"),
    path("portrait-edit-<int:pj>", portraits.edit, name="portrait-edit"),
    path("print-<int:pj>", printing.sheet, name="print-pj"),
    path("print-moves", printing.moves, name="print-moves"),
]

public_urlpatterns = [
    path("import", importing.campaign, name="import"),
    path("deleted", data.deleted, name="deleted"),
    path("print/sheet", printing.blank_sheet, name="blank-sheet"),
    path("print/moves", printing.the_basic_moves, name="print-basic-moves"),
]
