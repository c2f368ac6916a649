import pytest
from django.template import engines
from django.utils import translation
from lxml import html

TYPED = '<b>"l\'eau" & 5 %</b>'


def drawn(source, **context):
    return engines["jinja2"].from_string(source).render(context)


@pytest.mark.parametrize(
    "source",
    [
        "{{ text }}",
        "{{ text|capfirst }}",
        "{{ [text]|join }}",
        "{{ _('%(name)s', name=text) }}",
        "{{ ngettext('%(name)s', '%(name)s', 2, name=text) }}",
        "{% trans %}{{ text }}{% endtrans %}",
        "{% macro show(words) %}{{ words }}{% endmacro %}{{ show(text) }}",
        "{% set kept %}{{ text }}{% endset %}{{ kept }}",
    ],
)
def test_typed_text_is_escaped_once_whichever_way_it_is_printed(source):
    assert drawn(source, text=TYPED) == "&lt;b&gt;&quot;l&#x27;eau&quot; &amp; 5 %&lt;/b&gt;"


def test_a_missing_value_may_be_tested_but_not_printed():
    assert drawn("{% if pj.name %}?{% endif %}{% for each in pjs %}?{% endfor %}") == ""
    with pytest.warns(UserWarning, match="'pj' is undefined"):
        assert drawn("{{ pj.name }}") == ""


def test_each_rendering_speaks_the_language_of_its_moment():
    assert drawn("{{ language }} {{ _('Fermer') }}") == "fr Fermer"
    with translation.override("en"):
        assert drawn("{{ language }} {{ _('Fermer') }}") == "en Close"


@pytest.mark.parametrize(("name", "first_stroke"), [("x", "M18 6 6 18"), ("check", "M20 6 9 17l-5-5")])
def test_an_icon_points_to_its_own_shapes_in_the_page(client, name, first_stroke):
    page = html.fromstring(client.get("/guide").text)
    [target] = html.fromstring(drawn("{{ icon(name) }}", name=name)).xpath("//use/@href")
    assert page.get_element_by_id(target.removeprefix("#"))[0].get("d") == first_stroke


def test_an_unknown_icon_is_drawn_as_sparkles():
    assert 'href="#i-sparkles"' in drawn("{{ icon(name) }}", name=TYPED)
