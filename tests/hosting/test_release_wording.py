"""The basic Moves have been reworded since release 0.1.0. What was played with it keeps its words."""

import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from tools import sample_database

pytestmark = pytest.mark.slow
READ_BACK = """
import json
from rules.move_data import dump_move
from sheets.models import Card
print(json.dumps({card.ref: dump_move(card.move) for card in Card.objects.exclude(revision=None)}))
"""
AS_RELEASED = """
SELECT card.ref, revision.source
FROM sheets_card card JOIN sheets_moverevision revision ON revision.id = card.revision_id
"""


def test_the_rolls_of_a_releases_database_keep_their_words(machine, tmp_path):
    with zipfile.ZipFile(sample_database.SAMPLES / "0.1.0.zip") as archive:
        backup = archive.extract("backup.sqlite3", tmp_path)
    with closing(sqlite3.connect(backup)) as database:
        released = {str(ref): json.loads(source) for ref, source in database.execute(AS_RELEASED)}
    assert released["58"]["trigger"]["fr"].startswith("Tu croises le fer")
    machine.run("restore", backup)
    assert json.loads(machine.python(READ_BACK)) == released
