import pytest

from rules.adversaries import AdversaryLine, read_adversaries
from rules.errors import RulesError
from rules.groups import kind_of, split_count
from rules.scenes import ClockLine, PageLine, SceneLines, portents_of, read_scene


def counted(text):
    return split_count(read_adversaries(text)[0])


@pytest.mark.parametrize(
    "line",
    [
        *(f"{name}, 4 PV" for name in ("Spadassin ×6", "Spadassin×6", "Spadassin x6", "Spadassin X 6")),
        *(f"{name}, 4 PV" for name in ("6 spadassins", "six spadassins", "6x Spadassin", "6 × spadassin")),
        *(
            f"{name}, 4 PV"
            for name in ("x6 Spadassin", "Spadassin (x6)", "Spadassin *6", "Spadassin\u00a0×６")
        ),
        "Spadassin, 4 PV, x6",
        "Spadassin 4 PV x6",
        "Spadassin x6 4 PV",
        "- 6 spadassins : PV 4",
    ],
)
def test_a_count_is_read_however_it_is_written(line):
    assert counted(line) == (AdversaryLine("Spadassin", 4), 6)


@pytest.mark.parametrize("name", ["Garde 2", "Deux Doigts", "7 de pique", "13e légion", "Félix 3"])
def test_a_number_in_a_name_is_no_count(name):
    assert counted(f"{name}, 4 PV") == (AdversaryLine(name, 4), 1)


@pytest.mark.parametrize(
    ("plural", "name"),
    [
        ("gardes du port", "Garde du port"),
        ("corbeaux", "Corbeau"),
        ("souris", "Souris"),
        ("ours", "Ours"),
        ("gardes royaux", "Gardes royaux"),
        ("wolves", "Wolves"),
    ],
)
def test_a_plural_is_made_singular_only_when_that_is_safe(plural, name):
    assert counted(f"3 {plural}")[0].name == name


def test_a_plural_finds_its_singular():
    assert kind_of("gardes royaux") == kind_of("Garde royal") != kind_of("Garde")


@pytest.mark.parametrize("line", ["Rat ×0", "31 rats", "x6, 4 PV"])
def test_a_count_out_of_bounds_or_with_no_name_is_refused(line):
    with pytest.raises(RulesError):
        counted(line)


def test_each_line_may_say_what_it_is():
    text = (
        "\ufeffLIEU\u00a0: L’entrepôt 7, à minuit\r\n\r\n- **PNJ** : La comtesse, veut le registre\r\n"
        "PNJ : Garde, 8 PV\r\n[[Le capitaine|lui]]\r\nRat, 2 PV\r\n"
        "Horloge: Le guet\r\nButin : 60 écus, une clé"
    )
    assert read_scene(text) == SceneLines(
        (AdversaryLine("Rat", 2), AdversaryLine("Garde", 8)),
        (
            PageLine("L’entrepôt 7, à minuit", is_place=True),
            PageLine("La comtesse", "veut le registre"),
            PageLine("Le capitaine"),
        ),
        (ClockLine("Le guet"),),
        ("60 écus, une clé",),
    )


@pytest.mark.parametrize(
    ("line", "clock"),
    [
        ("Le guet, 4", ClockLine("Le guet", 4)),
        ("Le guet (8)", ClockLine("Le guet", 8)),
        ("Le guet 4 segments", ClockLine("Le guet", 4)),
        ("Le guet : 4", ClockLine("Le guet", 4)),
        ("Le guet 1/4", ClockLine("Le guet", 4, 1)),
        ("Entrepôt 7", ClockLine("Entrepôt 7", 6)),
        ("Le guet, 4 : des pas ; des cris", ClockLine("Le guet", 4, 0, "des pas\ndes cris")),
        ("Le guet : des pas ; des cris ; là", ClockLine("Le guet", 3, 0, "des pas\ndes cris\nlà")),
    ],
)
def test_a_clock_is_read_from_one_line(line, clock):
    assert read_scene(line, "clock").clocks == (clock,)


@pytest.mark.parametrize(
    ("text", "kind"),
    [("", "foe"), (" \n", "clock"), ("Le guet, 13", "clock"), ("Le guet 5/4", "clock"), ("1d6 écus", "loot")],
)
def test_a_line_that_cannot_be_read_is_refused(text, kind):
    with pytest.raises(RulesError):
        read_scene(text, kind)


def test_portents_follow_each_other_unless_they_are_numbered_and_none_is_lost():
    assert portents_of("- a\n\n3. b\nc\nd", 4) == ["a", "", "b", "c · d"]
