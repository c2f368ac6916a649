"""A preparation and Markdown notes come into a campaign that is being played."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.archive.vaults import preview, upload_id
from tests.live.stories import story, submit


@story
def a_pack_brings_a_preparation(game):
    pack = {
        **{"format": "tablee", "version": 1, "kind": "pack"},
        "pages": [{"ref": 1, "name": game.words()}],
        "scenes": [{"ref": 2, "name": game.words(), "place": 1}],
        "scene_pages": [{"ref": 3, "page": 1}],
        "scene_loot": [{"ref": 4, "line": game.words()}],
        "adversaries": [
            {"ref": 5, "name": game.words(), "pv_max": 4},
            {"ref": 6, "name": game.words(), "pv_max": 4, "bestiary": True},
        ],
        "clocks": [{"ref": 7, "name": game.words()}],
    }
    yield submit(game.demo.mc, "import-pack", file=SimpleUploadedFile("pack.json", json.dumps(pack).encode()))


@story
def notes_are_imported(game):
    shown = preview(game.visitor(game.demo.mc), {f"Note {game.random.randrange(10**6)}.md": "Texte"})
    yield submit(game.demo.mc, "import-preview", upload=upload_id(shown))
