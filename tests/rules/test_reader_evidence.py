"""What is automatic, what is only offered, what is marked as unsure, and how the MC mends it."""

import pytest

from rules import RulesError
from rules.move_data import dump_move, load_move
from rules.moves import Effect, Kind
from rules.reader import Place, Whom, accept, read
from rules.reader.evidence import Why

CLIMB = "Escalade\nQuand tu grimpes, lance SOL.\n"


def saying(text):
    (draft,) = read(f"{CLIMB}Sur 10+, {text}.\nSur 7-9, rien.").drafts
    return draft


def named(effects):
    return ", ".join(
        f"{e.kind} {e.amount or e.formula or e.etat}{'!' * e.ignores_armour}".strip() for e in effects
    )


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("tu gagnes 15 XP", "xp 15"),
        ("vous perdez sept points de vie", "pv -7"),
        ("la corde casse et tu perds 3 PV dans la chute", "pv -3"),
        ("tu te relèves et gagnes 1 XP", "xp 1"),
        ("décris ta cicatrice et gagne 1 XP", "xp 1"),
        ("tu perds 1 PV et 1 Destin", "pv -1, destin -1"),
        ("ton allié perd 2 PV, mais tu gagnes 1 XP", "xp 1"),
        ("tu ne tombes pas, mais tu perds 1 PV", "pv -1"),
        ("tu passes — perds 2 munitions", "munition -2"),
        ("+2 XP", "xp 2"),
        ("tu récupères 2d6+1 PV", "heal 2d6+1"),
        ("tu perds 1d4 PV", "suffer 1d4!"),
        ("tu subis 1d6 dégâts", "suffer 1d6"),
        ("subis 3 dommages qui ignorent l’armure", "suffer 3!"),
        ("dépense deux charges", "charge -2"),
        ("tu perds 1 DES", "attribute -1"),
        ("tu es Sonné −1", "give-etat Sonné −1"),
        ("tu gagnes l’état Béni (+1 TEM)", "give-etat Béni (+1 TEM)"),
        ("tu perds l’état « Mal en point »", "lift-etat Mal en point"),
        ("you get away and regain 12 hit points", "pv 12"),
        ("they flee; mark XP", "xp 1"),
        ("you take 2 harm", "suffer 2"),
        ("mark the Afraid condition", "give-etat Afraid"),
        ("clear the condition Angry", "lift-etat Angry"),
        ("take a -2 forward", "next -2"),
        ("you get 2 hold", "garde 2"),
        ("deal half your damage", "damage, half-damage"),
    ],
)
def test_what_is_plainly_the_roller_s_is_automatic(text, effects):
    assert named(saying(text).move.outcomes["10+"].effects) == effects


@pytest.mark.parametrize(
    ("text", "offered", "whom", "why"),
    [
        ("ta monture récupère 3 PV", "pv 3", Whom.OTHER, Why.SOMEONE_ELSE),
        ("the sentries lose 2 HP", "pv -2", Whom.OTHER, Why.SOMEONE_ELSE),
        ("ton allié a +1 à son prochain jet", "aid 1", Whom.OTHER, Why.SOMEONE_ELSE),
        ("la cible prend l’état Sonné", "give-etat Sonné", Whom.OTHER, Why.SOMEONE_ELSE),
        ("le MC garde 2", "garde 2", Whom.OTHER, Why.SOMEONE_ELSE),
        ("Ysée gagne 1 XP", "xp 1", Whom.UNSURE, Why.NO_SUBJECT),
        ("ton élève comprend et gagne 1 XP", "xp 1", Whom.UNSURE, Why.NO_SUBJECT),
        ("your foes stumble and lose 2 HP", "pv -2", Whom.UNSURE, Why.NO_SUBJECT),
        ("you make them trip and take 2 harm", "suffer 2", Whom.UNSURE, Why.NO_SUBJECT),
        ("tu lui fais perdre 2 PV", "pv -2", Whom.UNSURE, Why.NO_SUBJECT),
        ("soigne 3 PV", "pv 3", Whom.ROLLER, Why.NO_SUBJECT),
        ("tu ne perds pas 2 PV", "pv -2", Whom.ROLLER, Why.DENIED),
        ("you don’t take 1d6 damage", "suffer 1d6", Whom.ROLLER, Why.DENIED),
        ("tu peux dépenser 1 charge", "charge -1", Whom.ROLLER, Why.CHOICE),
        ("tu lâches prise ou tu perds 2 PV", "pv -2", Whom.ROLLER, Why.CHOICE),
        ("you lose 2 HP, or drop your pack", "pv -2", Whom.ROLLER, Why.CHOICE),
        ("tu gagnes 1 XP, si tu le dis à voix haute", "xp 1", Whom.ROLLER, Why.CONDITION),
        ("au lever du soleil, tu récupères 1d6 PV", "heal 1d6", Whom.ROLLER, Why.CONDITION),
        ("the next morning, you regain 2 HP", "pv 2", Whom.ROLLER, Why.CONDITION),
        ("tu perds 1 PV par heure", "pv -1", Whom.ROLLER, Why.QUALIFIED),
        ("il t’inflige 2 dégâts", "suffer 2", Whom.ROLLER, Why.NOT_PLAIN),
        ("tu sacrifies 2 PV", "pv -2", Whom.ROLLER, Why.NOT_PLAIN),
    ],
)
def test_anything_else_is_offered_and_taken_in_one_step(text, offered, whom, why):
    draft = saying(text)
    (offer,) = draft.offers
    assert list(draft.move.all_effects()) == []
    assert (named([offer.effect]), offer.whom, offer.reason) == (offered, whom, why.value)
    assert (offer.place, offer.sentence) == (Place("result", "10+"), f"{text}.")
    taken = accept(accept(draft.move, offer), offer)
    assert load_move(dump_move(taken)).outcomes["10+"].effects == (offer.effect,)


@pytest.mark.parametrize(
    "text",
    [
        "tu peux forcer. Tu perds alors 2 PV",
        "choisis : Tu tombes. Tu perds 2 PV",
        "you may stay. Lose 2 HP instead",
    ],
)
def test_an_effect_that_hangs_on_an_earlier_sentence_is_offered(text):
    draft = saying(text)
    assert (draft.effects, [offer.effect for offer in draft.offers]) == ((), [Effect(Kind.PV, -2)])


def test_each_result_option_and_effect_has_its_own_words():
    (draft,) = read(
        f"{CLIMB}Sur 10+ : tu arrives. Gagne 1 XP.\n"
        "Sur 7-9, choisis 1 :\n- Tu perds 1 PV.\n- Ton guide perd 2 PV."
    ).drafts
    assert draft.sources[Place("result", "10+")] == "Sur 10+ : tu arrives. Gagne 1 XP."
    assert draft.sources[Place("result", "7-9", "o2")] == "Ton guide perd 2 PV."
    assert [(each.place, each.sentence) for each in draft.effects] == [
        (Place("result", "10+"), "Gagne 1 XP."),
        (Place("result", "7-9", "o1"), "Tu perds 1 PV."),
    ]
    options = accept(draft.move, *draft.offers).outcomes["7-9"].options
    assert ([each.effects for each in options], draft.doubts) == (
        [(Effect(Kind.PV, -n),) for n in (1, 2)],
        (),
    )


def test_advice_that_names_results_stays_advice():
    advice = (
        "Tout s’achète.\n\nSur un 7+ il dit son prix. Sur un 10+, ta parole suffit.\n\nSur un échec, souris."
    )
    (draft,) = read(f"{CLIMB}\n- Sur 10+, il accepte.\n- Sur 7-9, il veut un gage.\n\n{advice}").drafts
    assert [str(each.text) for each in draft.move.outcomes.values()] == ["Il accepte.", "Il veut un gage."]
    assert draft.kept_as_advice == advice


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (f"{CLIMB}Sur 10+, tu gagnes 21 XP.", Why.TOO_LARGE),
        (f"{CLIMB}Sur 10+, choisis 2.\nSur 7-9, rien.", Why.NO_LIST),
        (f"{CLIMB}Sur 10+, choisis 5 :\n- vite\n- bien", Why.NO_LIST),
        (f"{CLIMB}Sur 10+, la cible choisit 1 :\n- fuir\n- céder", Why.NO_COUNT),
        (f"{CLIMB}Sur 10+, oui.\nSur 7-9, non.\n\n- vite\n- bien", Why.LIST_UNUSED),
        (f"{CLIMB}Sur 10+, oui. Sur 7-9, non. Sur 10+, encore.", Why.ODD_RESULT),
        (f"{CLIMB}Sur 10+, oui.\nSur 7-9, non.\nContre un PJ :\nSur 10+, il cède.", Why.STRAY_RESULT),
        (f"{CLIMB}Sur 10+, oui. Sur 7-9, presque. Marque 1 XP.", Why.RUNS_ON),
        (f"{CLIMB}Sous la pluie, lance CEL.\nSur 10+, oui.", Why.OTHER_ROLL),
        ("Escalade\nQuand tu grimpes, tente ta chance.\nSur 10+, oui.\nSur 7-9, non.", Why.NO_ATTRIBUTE),
        ("Quand tu grimpes, lance SOL. Sur 10+, oui.", Why.UNTITLED),
        (f"{CLIMB}Sur 10+, oui.\n\nLes falaises\nElles sont en craie.", Why.MAYBE_NO_TITLE),
        (f"## {CLIMB}Sur 10+, oui.\n\nPied sûr\nTu ne glisses jamais.", Why.MAYBE_A_TITLE),
    ],
)
def test_what_is_unsure_is_marked(text, why):
    assert {doubt.reason for draft in read(text).drafts for doubt in draft.doubts} == {why.value}


def test_a_boundary_is_forced_or_forbidden_at_a_line():
    text = f"{CLIMB}Sur 10+, oui.\n\nLes falaises\nElles sont en craie.\nTu y vois la nuit.".replace(
        "\n", "\r\n"
    )

    def spans(**said):
        return [(draft.move.name, draft.lines) for draft in read(text, **said).drafts]

    assert spans() == [("Escalade", range(3)), ("Les falaises", range(4, 7))]
    assert spans(joins=[4]) == [("Escalade", range(7))]
    assert spans(joins=[4], cuts=[6]) == [("Escalade", range(6)), ("Tu y vois la nuit", range(6, 7))]
    (joined,) = read(text, joins=[4]).drafts
    assert (joined.paragraphs[2], joined.doubts) == ((4, "Les falaises"), ())


@pytest.mark.parametrize("between", ["\n", "<br>", " • "])
def test_too_many_lines_are_refused(between):
    with pytest.raises(RulesError, match="25000 lignes"):
        read(CLIMB + f"mot{between}" * 25_000)
