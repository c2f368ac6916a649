import json
import zipfile

import pytest

from tools import sample_database

pytestmark = pytest.mark.slow
READ_BACK = """
import json
from sheets.models import PJ
print(json.dumps(list(PJ.objects.filter(present=1).values_list("campaign", "colour"))))
"""


def test_the_pjs_of_a_releases_database_get_colours_that_differ(machine, tmp_path):
    with zipfile.ZipFile(sample_database.SAMPLES / "0.1.0.zip") as archive:
        machine.run("restore", archive.extract("backup.sqlite3", tmp_path))
    worn = [tuple(each) for each in json.loads(machine.python(READ_BACK))]
    assert all(colour for _campaign, colour in worn)
    assert len(set(worn)) == len(worn) > 3
