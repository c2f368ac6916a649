import gettext
import os
import re
import subprocess
import sys

import pytest
from babel.messages.pofile import read_po, write_po

from tests.hosting.machines import ROOT
from tools import messages

SOURCE = """
_("Prêt ? « %(name)s » : à toi")
ngettext("%(n)d dé", "%(n)d dés", n)
"""


@pytest.fixture
def project(tmp_path):
    for name, text in {"sheets/a.py": SOURCE, "templates/a.html": '{{ _("Lancer") }}'}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    return tmp_path


def catalogue(project, language):
    return gettext.translation("django", project / "sheets/locale", [language])


def test_each_kind_of_unfinished_translation_fails_the_check(project):
    def faults():
        return [fault.split(":")[0].split(",")[0] for fault in messages.check(project)]

    assert len(messages.write(project)) == 3
    path = project / "sheets/locale/en/LC_MESSAGES/django.po"
    english = read_po(path.read_text("utf-8").splitlines())
    _header, ready, dice, roll = english

    def save():
        with path.open("wb") as file:
            write_po(file, english)

    ready.string, roll.string, roll.flags = "Ready, %(nom)s?", "Roll", {"fuzzy"}
    save()
    assert faults()[:3] == ["mismatched placeholders", "untranslated", "fuzzy"]

    ready.string, dice.string, roll.flags = "Ready, %(name)s?", ("a die", "%(n)d dice"), set()
    save()
    assert "mismatched placeholders" in faults()
    dice.string = ("%(n)d die", "%(n)d dice")
    save()
    assert set(faults()) == {"outdated"}
    messages.write(project)
    assert faults() == []
    assert catalogue(project, "en").gettext("Lancer") == "Roll"

    (project / "templates/a.html").write_text("")
    assert set(faults()) == {"outdated"}


def test_french_gets_its_spaces_and_its_plural(project):
    messages.write(project)
    french = catalogue(project, "fr")
    assert french.gettext("Prêt ? « %(name)s » : à toi") == "Prêt\u202f? «\xa0%(name)s\xa0»\xa0: à toi"
    assert [french.ngettext("%(n)d dé", "%(n)d dés", n) % {"n": n} for n in (0, 2)] == ["0 dé", "2 dés"]
    assert french.info()["plural-forms"] == "nplurals=2; plural=(n > 1);"


@pytest.mark.parametrize(("ci", "status"), [("true", 1), ("", 0)])
def test_a_skip_is_a_failure_in_ci_alone(tmp_path, ci, status):
    (tmp_path / "test_a.py").write_text("import pytest\ndef test_a(): pytest.skip('no browser')")
    env = os.environ | {"CI": ci, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "pytest", "-p", "tools.pytest_plugin"]
    assert subprocess.run(command, cwd=tmp_path, env=env, capture_output=True).returncode == status


def test_gettext_is_only_imported_under_names_that_extraction_knows():
    sources = "".join(file.read_text("utf-8") for file in (ROOT / "sheets").rglob("*.py"))
    assert set(re.findall(r"gettext\w* as (\w+)", sources)) == {"_"}
