import jinja2
import pytest

from sheets.hosting.compiled import CompiledTemplates


def draw(folder, shout=str.upper):
    """As a new process would. A filter on a constant runs when the template is compiled."""
    loader = jinja2.DictLoader({"page.html": "{{ 'Bonjour'|shout }} {{ name }}"})
    environment = jinja2.Environment(loader=loader, bytecode_cache=CompiledTemplates(str(folder)))
    environment.filters["shout"] = shout
    return environment.get_template("page.html").render(name="Odo")


def test_a_template_is_compiled_once_for_each_release(tmp_path, settings):
    assert draw(tmp_path / "compiled") == "BONJOUR Odo"
    assert draw(tmp_path / "compiled", str.lower) == "BONJOUR Odo"
    settings.RELEASE = "another"
    assert draw(tmp_path / "compiled", str.lower) == "bonjour Odo"
    assert len(list((tmp_path / "compiled").iterdir())) == 1


@pytest.mark.parametrize("kept", [0, 15, 20, 100])
def test_a_file_that_was_cut_short_is_compiled_again(tmp_path, kept):
    draw(tmp_path)
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:kept])
    assert draw(tmp_path, str.lower) == "bonjour Odo"


def test_a_folder_that_cannot_be_made_stops_no_page(tmp_path):
    (tmp_path / "compiled").touch()
    assert draw(tmp_path / "compiled") == "BONJOUR Odo"
