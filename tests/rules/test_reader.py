"""What the reader finds in one Move: its attributes, results, lists and effects."""

import pytest

from rules import RulesError, basic_moves, read_moves
from rules.move_data import dump_move, load_move
from rules.moves import Dice, Effect, Kind
from rules.reader import map_attributes, read, reword, suggest_attribute
from rules.text import Text

BASIC = {move.id: move for move in basic_moves()}


def one(text):
    (move,) = read_moves(text)
    return move


def texts(move):
    return {band: str(outcome.text) for band, outcome in move.outcomes.items()}


def options(move, band):
    return [str(option.text) for option in move.outcomes[band].options]


@pytest.mark.parametrize(
    ("roll", "attributes"),
    [
        ("lance SOL", "SOL"),
        ("lance +sol", "SOL"),
        ("lancez 2d6+CEL", "CEL"),
        ("jette 2D6 + ta TEM", "TEM"),
        ("fais un jet d’ESP", "ESP"),
        ("lance DES", "DES"),
        ("lance les dés + RIC", "RIC"),
        ("lance SOL, CEL ou TEM", "SOL CEL TEM"),
        ("lance +SOL ou +CEL", "SOL CEL"),
        ("lance soit SOL, soit CEL", "SOL CEL"),
        ("lance deux dés et ajoute ta CEL", "CEL"),
        ("lance 2d6 + Célérité (CEL)", "CEL"),
        ("lancez 2d6+FOR", "FOR"),
        ("lancez 2d6 + Sang-froid", "SANG-FROID"),
        ("roll+nerve", "NERVE"),
        ("roll with Poise", "POISE"),
        ("lance 2d6", ""),
        ("lancez 2d6+ rien", ""),
        ("lance des cailloux et 2d6 + le nombre de cailloux", ""),
    ],
)
def test_the_roll_names_the_attributes(roll, attributes):
    move = one(f"Escalade\nQuand tu grimpes, {roll}.\nSur 10+, en haut.\nSur 7-9, à mi-chemin.")
    assert (move.dice, " ".join(move.attributes)) == (Dice.TWO_D6, attributes)


@pytest.mark.parametrize(
    ("title", "name", "attributes"),
    [
        ("Escalade (SOL)", "Escalade", ("SOL",)),
        ("Escalade [SOL ou CEL]", "Escalade", ("SOL", "CEL")),
        ("**3. Escalade (+SOL).**", "Escalade", ("SOL",)),
        ("Move : Escalade `SOL`", "Escalade", ("SOL",)),
        ("Escalade (variable)", "Escalade", ()),
        ("Escalade — SOL", "Escalade", ("SOL",)),
        ("Escalade (à mains nues)", "Escalade (à mains nues)", ()),
    ],
)
def test_a_title_may_hold_the_attribute(title, name, attributes):
    move = one(f"{title}\nTu grimpes.\nSur 10+, en haut.\nSur 7-9, à mi-chemin.")
    assert (move.name, move.attributes) == (name, attributes)


@pytest.mark.parametrize(
    "lines",
    [
        "• +SOL à la force des bras\n• +CEL en courant",
        "- à la force des bras, lance SOL.\n- en courant, lance CEL.",
        "SOL : à la force des bras\nCEL : en courant",
        "À la force des bras : lance +SOL.\nEn courant : lance +CEL.",
        "* À la force des bras (SOL)\n* En courant (CEL)",
    ],
)
def test_a_line_per_attribute_gives_each_its_approach(lines):
    move = one(f"Escalade\nQuand tu grimpes, dis comment :\n{lines}\nSur 10+, en haut.\nSur 7-9, presque.")
    assert move.attributes == ("SOL", "CEL")
    assert move.approaches == {"SOL": Text("À la force des bras"), "CEL": Text("En courant")}


@pytest.mark.parametrize(
    "labels",
    [
        ("Sur 10+,", "Sur 7-9,", "Sur 6-,"),
        ("sur un 10+ :", "sur un 7–9 :", "sur un 6− :"),
        ("10+", "7-9", "6-"),
        ("**10+ :**", "**7 – 9 :**", "**6- :**"),
        ("Sur 10 ou plus,", "Entre 7 et 9,", "Sur 6 ou moins,"),
        ("Avec un 10+ →", "Avec un 7 à 9 →", "En cas d’échec,"),
        ("Réussite franche (10+) :", "Réussite partielle :", "Échec :"),
        ("✴On a 10+,", "✴On a 7—9,", "✴On a miss,"),
        ("On a strong hit,", "On a weak hit,", "On a 6 or less,"),
    ],
)
@pytest.mark.parametrize("between", [" ", "\n", "\n\n", "\n- ", "\n\uf0b7 "])
def test_bands_read_the_same_whatever_their_label_and_place(labels, between):
    results = [f"{label} {text}" for label, text in zip(labels, ["oui.", "presque.", "non."], strict=True)]
    move = one("Escalade\n" + between.join(["Quand tu grimpes, lance SOL.", *results]))
    assert texts(move) == {"10+": "Oui.", "7-9": "Presque.", "6-": "Non."}
    assert (str(move.trigger), str(move.advice)) == ("Quand tu grimpes, lance SOL.", "")


def test_results_may_share_a_sentence():
    move = one("Vigil\nWhen you keep vigil, roll+wits and on a 10+ hold 2, and on a 7-9 hold 1.")
    assert texts(move) == {"10+": "Hold 2.", "7-9": "Hold 1."}


def test_what_is_said_of_a_hit_goes_to_both_successes():
    move = one("Dive\nWhen you dive, roll+SOL. On a hit, you reach the wreck. On a 7-9, you are seen.")
    assert texts(move) == {"10+": "You reach the wreck.", "7-9": "You reach the wreck.\nYou are seen."}
    assert move.trigger == Text(en="When you dive, roll+SOL.")


def test_a_12_plus_that_builds_on_the_10_plus_keeps_its_effects():
    move = one("Charge\nLance SOL.\nSur 10+, inflige tes dommages.\nSur 12+, comme sur 10+, et gagne 1 XP.")
    assert move.outcomes["12+"].effects == (Effect(Kind.DAMAGE), Effect(Kind.XP, 1))


@pytest.mark.parametrize(
    "text",
    [
        "Tu vois dans le noir.",
        "Quand tu négocies, sur un 7+ on t’offre à boire.",
        "Même sur un 6-, tu retombes sur tes pattes.",
        "Quand tu négocies le poing levé, lance SOL au lieu de TEM.",
        "Tu tires plus vite que ton ombre.",
        "Quand tu lances des fleurs, on te sourit.",
    ],
)
def test_a_move_that_only_mentions_dice_has_no_roll(text):
    move = one(f"Talent\n\n{text}")
    assert (move.dice, move.attributes, str(move.trigger)) == (Dice.NONE, (), text)


@pytest.mark.parametrize(
    "layout",
    [
        "10+ : choisis-en deux.\n7-9 : choisis 1.\n6- : tu tombes.\n\n• Vite\n• Sans bruit\n• Sans trace",
        "Sur 10+, choisis 2. Sur 7-9, choisis 1 :\n1. Vite\n2. Sans bruit\n3. Sans trace\nSur 6-, tu tombes.",
        "Sur 10+, choisis 2. Sur 7-9, choisis 1 : • Vite • Sans bruit • Sans trace\nSur 6-, tu tombes.",
        "Sur 10+, choisis 2 Sur 7-9, choisis 1 Sur 6-, tu tombes.\nVite\nSans bruit\nSans trace",
        "Sur 10+, choisis 2. Sur 7-9, choisis 1 :\nVite\nSans bruit\nSans trace\nSur 6-, tu tombes.",
    ],
)
def test_results_share_a_list_and_each_says_how_many_to_pick(layout):
    move = one(f"Escalade\nQuand tu grimpes, lance SOL.\n{layout}")
    assert options(move, "10+") == options(move, "7-9") == ["Vite", "Sans bruit", "Sans trace"]
    assert [(len(each.options), each.pick) for each in move.outcomes.values()] == [(3, 2), (3, 1), (0, 1)]


def test_a_list_that_the_mc_picks_from_stays_in_the_text():
    move = one("Fuite\nLance CEL.\nSur 10+, libre.\nSur 7-9, le MC choisit un prix :\n- ta bourse\n- ta cape")
    assert (texts(move)["7-9"], options(move, "7-9")) == (
        "Le MC choisit un prix :\n• ta bourse\n• ta cape",
        [],
    )


def test_questions_are_counted_and_keep_their_blanks():
    move = one(
        "Augure\nQuand tu lis les entrailles, lance DES.\nSur 10+, pose deux questions, et tu as +1 à ton "
        "prochain jet.\nSur 7-9, poses-en une.\n\n- Qui ment ?\n- Où se cache \\_\\_\\_\\_ ?"
    )
    assert [(str(each.text), each.blanks) for each in move.questions] == [
        ("Qui ment ?", 0),
        ("Où se cache ___ ?", 1),
    ]
    assert move.outcomes["10+"].effects == (Effect(Kind.QUESTIONS, 2), Effect(Kind.NEXT, 1))
    assert move.outcomes["7-9"].effects == (Effect(Kind.QUESTIONS, 1),)


def test_garde_is_spent_on_the_list_and_the_spending_is_told_once():
    move = one(
        "Rempart\nQuand tu fais rempart, lance SOL. Sur 10+, retiens 3. Sur 7-9, garde 1. Dépense 1 pour :\n"
        "• prendre le coup\n• repousser l’ennemi"
    )
    assert [each.effects for each in move.outcomes.values()] == [(Effect(Kind.GARDE, n),) for n in (3, 1)]
    assert [str(each.text) for each in move.questions] == ["prendre le coup", "repousser l’ennemi"]
    assert (texts(move)["7-9"], str(move.advice)) == ("Garde 1.", "Dépense 1 pour :")


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("tu infliges tes dommages +1d4", [Effect(Kind.DAMAGE), Effect(Kind.EXTRA_DAMAGE, formula="1d4")]),
        ("you deal your damage", [Effect(Kind.DAMAGE)]),
        ("take +1 forward", [Effect(Kind.NEXT, 1)]),
        ("Tu as +1 à ton prochain jet.", [Effect(Kind.NEXT, 1)]),
        ("tu as −1 à ta prochaine action", [Effect(Kind.NEXT, -1)]),
        ("tu as +1 à ton prochain jet contre lui", [Effect(Kind.BONUS, 1)]),
        ("si tu suis ce conseil, tu as +1 à ton prochain jet", [Effect(Kind.BONUS, 1)]),
        ("take +1 forward when acting on the answers", [Effect(Kind.BONUS, 1)]),
        ("tu t’élances et tu gagnes +1 à ton prochain jet", [Effect(Kind.NEXT, 1)]),
        ("+1 au prochain jet", [Effect(Kind.NEXT, 1)]),
        ("en suivant ce conseil, tu as +1 à ton prochain jet", [Effect(Kind.BONUS, 1)]),
        ("acting on the answers, take +1 forward", [Effect(Kind.BONUS, 1)]),
        ("give a companion +1 forward", []),
        ("tu as droit à +1 au prochain jet", [Effect(Kind.BONUS, 1)]),
        ("your opponent takes -1 forward", []),
        ("ton adversaire subit -1 au prochain jet", []),
        ("le garde a -2 au prochain jet", []),
        ("tu perds 2 PV", [Effect(Kind.PV, -2)]),
        ("regagne un point de Destin", [Effect(Kind.DESTIN, 1)]),
        ("mark experience", [Effect(Kind.XP, 1)]),
        ("dépense 1 munition", [Effect(Kind.MUNITION, -1)]),
        ("tu n’infliges pas tes dommages", []),
        ("si tu restes, tu perds 2 PV", []),
        ("tu perds 2 PV ou ton arme", []),
        ("la cible regagne 3 PV", []),
        ("tu regagnes 1d6 PV", [Effect(Kind.HEAL, formula="1d6")]),
        ("ton allié a +1 à son prochain jet", []),
        ("garde un œil sur lui", []),
        ("un garde te repère", []),
        ("le MC garde 1", []),
    ],
)
def test_only_what_a_result_states_outright_becomes_an_effect(text, effects):
    move = one(f"Essai\nLance SOL.\nSur 10+, {text}.\nSur 7-9, rien.")
    assert list(move.outcomes["10+"].effects) == effects


def test_an_echec_does_not_get_its_xp_twice():
    assert one("Essai\nLance SOL.\nSur 10+, oui.\nSur 6-, marque 1 XP.").outcomes["6-"].effects == ()


def test_what_is_not_understood_is_kept_as_advice_and_the_draft_says_so():
    (draft,) = read(
        "Escalade\n\nRequiert : Corde\nQuand tu grimpes, lance SOL.\n\n- Sur 10+, oui.\n\n"
        "La pluie complique tout. Sur un 7-9, pense aux tuiles."
    ).drafts
    assert (
        draft.kept_as_advice == "Requiert : Corde\n\nLa pluie complique tout. Sur un 7-9, pense aux tuiles."
    )
    assert draft.missing_bands == ("7-9",)


FOREIGN = (
    "Tenir\nQuand tu tiens bon, lance 2d6…\n• +FOR par les muscles\n• +CON par le souffle\n• +FOI en priant\n"
    "Sur 10+, ta FOR impressionne.\nSur 7-9, de justesse."
)


def test_another_game_s_attributes_are_shown_and_cannot_be_stored_unmapped():
    reading = read(FOREIGN)
    (draft,) = reading.drafts
    assert draft.move.attributes == reading.unknown_attributes == ("FOR", "CON", "FOI")
    assert [suggest_attribute(code) for code in draft.unknown_attributes] == ["SOL", "SOL", None]
    with pytest.raises(RulesError, match=r"move\.attributes"):
        load_move(dump_move(draft.move))
    with pytest.raises(RulesError, match="FOI"):
        map_attributes(draft.move, {"FOR": "SOL", "CON": "SOL"})


def test_mapping_merges_approaches_and_renames_the_attribute_in_the_text():
    move = map_attributes(one(FOREIGN), {"FOR": "SOL", "CON": "SOL", "FOI": ""})
    assert (move.attributes, move.approaches) == (("SOL",), {"SOL": Text("Par les muscles / Par le souffle")})
    assert (texts(move)["10+"], str(move.advice)) == ("Ta SOL impressionne.", "En priant")
    assert load_move(dump_move(move)) == move


def test_a_basic_move_is_reworded_and_each_option_keeps_its_own_effect():
    (draft,) = read(
        "TIRER\nQuand tu fais feu, lance DEX.\nSur 12+, superbe.\nSur 10+, touché.\nSur 7-9, choisis 1 :\n"
        "- Tu vides ton sac : perds 1 munition.\n- Tu cours un danger.\n- Tu bâcles ton tir."
    ).drafts
    move = reword(draft.basic, draft.move)
    assert (move.id, move.name, move.attributes) == ("tirer", "Tirer", ("CEL",))
    assert options(move, "7-9") == [
        "Tu cours un danger.",
        "Tu bâcles ton tir.",
        "Tu vides ton sac : perds 1 munition.",
    ]
    usual = BASIC["tirer"].outcomes["7-9"].options
    assert [(each.id, each.effects) for each in move.outcomes["7-9"].options] == [
        (o.id, o.effects) for o in usual
    ]
    assert (texts(move)["12+"], move.outcomes["12+"].effects) == ("Superbe.", (Effect(Kind.DAMAGE),))


@pytest.mark.parametrize("basic", basic_moves(), ids=list(BASIC))
def test_rewording_keeps_the_mechanics_and_every_pasted_word(basic):
    (draft,) = read(
        f"{basic.name.replace(chr(39), '’')}\nQuand tu oses, lance SOL.\nSur 10+, bravo.\n"
        "Sur 7-9, choisis 1 :\n- Zéphyr\n- Quartz\n- Xylène\n- Whisky\n- Kayak"
    ).drafts
    move = load_move(dump_move(reword(draft.basic, draft.move)))
    assert (move.id, move.dice, move.attributes) == (basic.id, basic.dice, basic.attributes)
    assert sorted(move.all_effects(), key=repr) == sorted(basic.all_effects(), key=repr)
    assert all(word in repr(move) for word in ("Quand tu oses", "Bravo", "Zéphyr", "Quartz", "Kayak"))


@pytest.mark.parametrize(("best", "deals"), [("quel panache !", True), ("à la place, il se rend.", False)])
def test_a_12_or_more_does_what_the_10_does_unless_it_says_otherwise(best, deals):
    move = one(f"Estoc (SOL)\nQuand tu frappes, lance SOL.\nSur 10+, inflige tes dommages.\nSur 12+, {best}")
    assert move.outcomes["12+"].effects == ((Effect(Kind.DAMAGE),) if deals else ())


@pytest.mark.parametrize(
    ("trigger", "attribute", "weapons"),
    [
        ("frappes au corps à corps", "CEL", ("melee",)),
        ("charges", "SOL", ("melee",)),
        ("tires à distance", "SOL", ("firearm", "thrown")),
        ("tires parti du terrain", "ESP", ()),
    ],
)
def test_a_move_that_deals_damage_offers_the_weapons_that_suit_it(trigger, attribute, weapons):
    move = one(f"Botte\nQuand tu {trigger}, lance {attribute}.\nSur 10+, inflige tes dommages.")
    assert move.weapons == weapons
