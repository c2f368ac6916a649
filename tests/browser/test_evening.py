"""One evening from an empty server, on a laptop and four phones. `takes` bounds the taps of each step."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.people import Person, starting

CAST = {
    "maelle": ("Maëlle", {"SOL": "+2", "CEL": "1", "ESP": " -1 ", "DES": "1"}),
    "corvin": ("Corvin", {"CEL": "2", "TEM": "−1", "DES": "1"}),
    "ysee": ("Ysée", {"ESP": "2", "TEM": "1", "DES": "1"}),
    "odo": ("Odo", {"TEM": "2", "DES": "1"}),
}
PASTED = """Crocheter (CEL)
Quand tu forces une serrure sans bruit, lance 2d6+CEL.
Sur 10+, elle cède aussitôt. Sur 7-9, elle cède, mais on t'a entendu."""


@pytest.mark.quick
def test_one_evening(open_page, live, dice):
    table = SimpleNamespace(open_page=open_page, live=live, dice=dice)
    for beat in BEATS:
        beat(table)


def the_mc_prepares(t):
    t.mc = mc = Person(t.open_page(device=chromium.LAPTOP))
    mc.type("Nom de la campagne", "Les Brumes du port")
    mc.tap("Créer la campagne")
    for line in ("Sentinelle, 4 PV", "Docker ; 19 pv ; ARMURE 1 ; 1d6+1", "Le second 12 PV, sournois"):
        mc.type("Ajouter un adversaire", line)
        mc.page.keyboard.press("Enter")
        expect(mc.find("Ajouter un adversaire", role="textbox")).to_have_value("")
    expect(mc.find("Docker")).to_contain_text("19/19")
    mc.type("Nouvelle note", "La cargaison est du **gailletin**.")
    mc.tap("Noter")
    expect(mc.card("Note privée").locator("strong")).to_have_text("gailletin")
    with mc.takes(4):
        mc.tap("Moves", role="link")
        mc.tap("Coller des Moves", role="link")
        mc.type("Texte à lire", PASTED)
        mc.tap("Enregistrer 1 Move")
        mc.tap("Les Brumes du port", role="link")
    mc.tap("Inviter")
    t.invitation = mc.find("Lien d’invitation", role="textbox").input_value()
    expect(mc.panel.get_by_role("img", name="Code QR")).to_be_visible()
    mc.close()


def create_pj(player, name, numbers):
    player.type("Nom du PJ", name)
    for code, value in numbers.items():
        player.type(code, value)
    player.tap("Créer le PJ")
    expect(player.page.get_by_role("heading", level=1)).to_have_text(name)
    chromium.wait_until_live(player.page)


def join(t, name, numbers):
    player = Person(t.open_page(path=t.invitation))
    with player.takes(2):
        player.type("Ton nom", f"Qui joue {name}")
        player.tap("Rejoindre")
        create_pj(player, name, numbers)
    return player


def add_item(player, name, kind, **fields):
    player.tab("Fiche")
    player.tap("Ajouter un objet")
    player.type("Nom de l’objet", name)
    player.find("Type", role="combobox").select_option(label=kind)
    for label, value in fields.items():
        player.type(label, value)
    player.tap("Ajouter")
    expect(player.panel).to_have_count(0)
    player.tab("Jouer")


def the_players_sit_down(t):
    for attribute, (name, numbers) in CAST.items():
        setattr(t, attribute, join(t, name, numbers))
    join(t, "Bastien", {"SOL": "1", "DES": "1"}).page.close()
    add_item(t.maelle, "Rapière", "Arme de mêlée")
    add_item(t.corvin, "Pistolet", "Arme à feu", Bonus="+1", Munitions="2")
    add_item(t.ysee, "Lanterne", "Objet Nae", Fiabilité="4")
    t.maelle.tab("Fiche")
    t.maelle.tap("Modifier la fiche")
    t.maelle.tap("Armure +1")
    t.maelle.tap("Terminé")
    t.maelle.tab("Jouer")
    t.odo.page.goto(t.invitation)
    expect(t.odo.page.get_by_role("heading", level=1)).to_have_text("Odo")
    assert not re.search("Sentinelle|Docker|cargaison", t.odo.page.content())
    expect(t.mc.page.locator(".member")).to_have_count(5)
    expect(t.corvin.find("Crocheter")).to_contain_text("CEL +2")


def a_stab_needs_no_move(t):
    t.dice(3)
    with t.maelle.takes(2):
        t.maelle.roll("Dommages")
    expect(t.maelle.panel).to_contain_text(re.compile(r"1d6\+2 = 5\s+5 dommages\s+Rapière"))


def she_takes_the_riposte(t):
    maelle, mc = t.maelle, t.mc
    t.dice(4, 5, 2, 6)
    with maelle.takes(2):
        maelle.roll("Sortir la lame")
    expect(maelle.panel).to_contain_text("Réussite franche")
    with maelle.takes(2):
        maelle.tap("Subir la riposte")
        maelle.tap("Dommages")
    with mc.takes(2):
        mc.tap("→ Docker", mc.card("10 dommages"))
    expect(mc.find("Docker")).to_contain_text("10/19")
    expect(t.corvin.card("Sortir la lame")).to_contain_text("10 dommages")
    assert not re.search("Docker|/19", t.corvin.page.content())


def the_victim_rolls(t):
    t.maelle.has(pv=12)
    t.maelle.close()
    with t.mc.takes(3):
        t.mc.tap("Docker frappe")
        t.mc.tick("Maëlle")
        t.mc.tap("Envoyer")
    t.dice(4)
    with t.maelle.takes(1):
        t.maelle.tap("Lancer 1d6+1")
    expect(t.maelle.panel).to_contain_text("1d6+1 = 5, moins 1 d’armure")
    expect(t.maelle.panel).to_contain_text("PV 12 → 8")
    t.maelle.has(pv=8)


def destin_rescues_a_shot(t):
    corvin = t.corvin
    t.dice(1, 3)
    corvin.roll("Tirer")
    corvin.has(xp=1)
    expect(t.mc.card("Tirer")).to_contain_text("Peut encore dépenser du Destin")
    with corvin.takes(2):
        corvin.tap("1 Destin → 7")
        corvin.tap("Plusieurs essais")
    corvin.has(xp=0, destin=2)
    for other in (t.mc, t.ysee):
        expect(other.card("Tirer", "Réussite partielle")).to_contain_text("munitions 2 → 1")
        expect(other.journal.get_by_role("article").filter(has_text="Tirer")).to_have_count(1)
    expect(t.mc.page.locator(".member").filter(has_text="Corvin")).to_contain_text("1 mun.")
    corvin.tap("Dommages")


def the_mc_asks_for_a_roll(t):
    with t.mc.takes(3):
        t.mc.tap("Demander à Odo")
        t.mc.tick("−1")
        t.mc.tap("Advienne que pourra")
    t.dice(4, 4)
    with t.odo.takes(2):
        t.odo.pick("TEM")
        t.odo.tap("Lancer 2d6 + 1")
    expect(t.odo.panel).to_contain_text("4 + 4 + 2 TEM − 1 MC")
    expect(t.odo.page.locator(".call")).to_have_count(0)


def an_aid_lands_once(t):
    t.dice(4, 4)
    t.ysee.move("Aider ou interférer")
    t.ysee.pick("Maëlle")
    expect(t.ysee.panel.get_by_text("aucun lien avec Maëlle")).to_be_visible()
    t.ysee.pick("ESP")
    t.ysee.tap("Lancer")
    t.ysee.tap("Aider")
    t.maelle.close()
    expect(t.maelle.find("+1 · aide (Ysée)")).to_be_visible()
    t.dice(5, 5, 5, 5)
    t.maelle.roll("Négocier")
    expect(t.maelle.panel).to_contain_text("5 + 5 + 0 TEM + 1 aide (Ysée)")
    t.maelle.roll("Négocier")
    expect(t.maelle.panel.locator(".sum")).to_have_text("5 + 5 + 0 TEM")


def the_lantern_wears(t):
    ysee = t.ysee
    t.dice(1, 2, 5)
    ysee.move("Gamberger")
    ysee.tick("Lanterne")
    ysee.tap("Lancer")
    expect(ysee.panel).to_contain_text("test Nae dû")
    with ysee.takes(2):
        ysee.tap("Lancer le dé Nae")
        ysee.tap("L’objet s’use")
    ysee.has(xp=1)
    expect(t.mc.page.locator(".member").filter(has_text="Ysée")).to_contain_text("Fiabilité 3")
    t.mc.tap("À toi")
    with t.mc.takes(2):
        t.mc.tap("Move du MC", t.mc.card("Ysée", "Gamberger"))
        t.mc.tap("Annoncer une menace")
    expect(ysee.card("Gamberger")).to_contain_text("MC · Annoncer une menace")
    expect(t.mc.card("Ysée", "Gamberger")).to_have_count(0)
    t.mc.tap("Tout", t.mc.page.locator(".pane-journal .pane-title"))


def mistakes_are_put_right(t):
    corvin = t.corvin
    t.dice(1, 1, 4, 4)
    corvin.roll("Acheter")
    corvin.has(xp=1)
    corvin.close()
    with corvin.takes(2):
        corvin.tap("Plus d’actions", corvin.card("Acheter"))
        corvin.tap("Annuler", corvin.card("Acheter"))
    corvin.has(xp=0)
    expect(t.odo.card("Acheter", "annulé par").locator(".total")).to_have_css(
        "text-decoration-line", "line-through"
    )
    corvin.move("En imposer")
    corvin.pick("TEM")
    corvin.tap("Lancer")
    corvin.tap("Plus d’actions")
    corvin.tap("Corriger")
    corvin.pick("CEL")
    corvin.tap("Corriger")
    expect(t.mc.card("En imposer", "corrigé", "Réussite franche")).to_contain_text("4 + 4 + 2 CEL")


def questions_get_answers(t):
    ysee, mc = t.ysee, t.mc
    t.dice(4, 4, 5, 4, 3, 3)
    ysee.move("Enquêter")
    ysee.tap("Lancer")
    expect(ysee.panel.get_by_role("alert")).to_contain_text("question avant de lancer")
    ysee.pick("Quel rapport entre")
    ysee.type("Quel rapport entre…", "le second")
    ysee.tap("Lancer")
    with ysee.takes(1):
        ysee.tap("Où puis-je trouver")
    expect(mc.card("Enquêter")).to_contain_text("Quel rapport entre le second et …")
    asked, blanks = (ysee.panel.locator(each).last.bounding_box() for each in (".asked p", ".blanks"))
    assert asked["height"] < 60 and asked["y"] + asked["height"] <= blanks["y"]
    ysee.type("Où puis-je trouver…", "le registre")
    expect(mc.card("Enquêter")).to_contain_text("Où puis-je trouver le registre")
    ysee.roll("Révéler")
    with ysee.takes(3):
        for question in ("Qui mène", "À quoi devrais-je", "Qu’est-ce qui n’est pas"):
            ysee.tap(question)
    mc.tap("Écrire la réponse : Qui mène", mc.card("Révéler"))
    mc.page.keyboard.type("Le capitaine obéit à son second.")
    expect(t.odo.card("Révéler")).to_contain_text("Le capitaine obéit à son second.")
    ysee.roll("Gamberger")
    ysee.close()
    expect(ysee.find("+1 · Révéler")).to_be_visible()


def a_phone_sleeps(t):
    ysee = t.ysee
    t.dice(3, 4, 6, 6)
    ysee.roll("Acheter")
    system = ysee.page.context.new_cdp_session(ysee.page)
    ysee.page.context.set_offline(True)
    system.send("Page.setWebLifecycleState", {"state": "frozen"})
    t.corvin.roll("Négocier")
    t.mc.tap("Demander à Ysée")
    t.mc.tap("Que fais-tu")
    ysee.page.context.set_offline(False)
    system.send("Page.setWebLifecycleState", {"state": "active"})
    expect(ysee.card("Corvin", "Négocier")).to_be_visible()
    expect(ysee.page.locator(".call")).to_contain_text("Que fais-tu")
    ysee.tap("Je passe mon chemin")


def real_dice_and_garde(t):
    odo = t.odo
    odo.move("Lire l'attitude")
    odo.tap("Mes dés")
    odo.pick("1", odo.panel.get_by_role("radiogroup", name="Dé 1"))
    odo.pick("2", odo.panel.get_by_role("radiogroup", name="Dé 2"))
    odo.tap("Valider")
    expect(t.mc.card("Lire l'attitude", "vrais dés")).to_contain_text("Échec · +1 XP · Garde 1")
    odo.has(xp=1)
    odo.close()
    with odo.takes(2):
        odo.tap("Garde 1")
        odo.tap("Cette personne me dit-elle la vérité")
    expect(t.mc.card("1 garde dépensée")).to_contain_text("me dit-elle la vérité")
    odo.close()
    expect(odo.find("Garde 1")).to_have_count(0)


def a_borrowed_tablet(t):
    mc = t.mc
    t.dice(3, 3)
    t.maelle.roll("Tirer")
    t.maelle.page.context.close()
    with mc.takes(3):
        mc.tap("Menu")
        mc.tap("Places et appareils", role="link")
        mc.tap("Lien personnel", mc.page.get_by_role("group", name="Qui joue Maëlle"))
    t.maelle = Person(t.open_page(path=mc.find("Lien personnel", role="textbox").input_value()))
    mc.tap("Retour à la table", role="link")
    with t.maelle.takes(3):
        t.maelle.tap("Entrer")
        t.maelle.tap("À finir : Tirer")
        t.maelle.tap("Tir au jugé")
    expect(mc.card("Maëlle", "Tirer")).to_contain_text("Tir au jugé")


def the_absent_pj_is_needed(t):
    mc = t.mc
    t.dice(5, 5)
    mc.tap("Bastien", mc.page.locator(".pane-party"), "link")
    mc.roll("Négocier")
    expect(t.corvin.card("Bastien", "Négocier")).to_contain_text("par MC")
    mc.close()
    mc.tap("Retour à l’écran du MC", role="link")


def odo_refuses_the_bargain(t):
    odo = t.odo
    odo.tap("PV")
    odo.type("Dommages ou soins", "15")
    odo.tap("Subir")
    odo.has(pv=0)
    odo.tap("Tenter Dernier soupir")
    expect(odo.panel).to_contain_text("Refuse-le, et tu meurs")
    odo.pick("2", odo.panel.get_by_role("radiogroup", name="Dé 1"))
    odo.pick("3", odo.panel.get_by_role("radiogroup", name="Dé 2"))
    odo.tap("Valider")
    odo.tap("1 Destin → 7")
    odo.tap("Je refuse le marché")
    expect(odo.page.locator("#attributes")).to_contain_text("DES +0")
    odo.tap("Confirmer la mort")
    expect(t.mc.card("Dernier soupir")).to_contain_text("Odo n’est plus")
    expect(odo.page.locator("#attributes")).to_contain_text("DES +0")
    with odo.takes(2):
        odo.tap("Créer un nouveau PJ", role="link")
        create_pj(odo, "Isaure", {"ESP": "1", "DES": "2"})


def the_session_ends(t):
    mc = t.mc
    mc.tap("Fin de session", mc.page.get_by_role("banner"))
    expect(t.corvin.page.locator(".call")).to_contain_text("Qu’as-tu appris")
    with mc.takes(3):
        mc.pick("+2", mc.panel.get_by_role("group", name="XP pour Corvin"))
        mc.pick("+3", mc.panel.get_by_role("group", name="XP pour Ysée"))
        mc.tap("Confirmer")
    t.corvin.has(destin=3, xp=2)
    t.maelle.has(pv=8)
    expect(mc.page.locator(".member").filter(has_text="Corvin")).to_contain_text("1 mun.")
    mc.tap("Résumé de la séance", role="link")
    expect(mc.find("À coller", role="textbox")).to_have_value(re.compile("obéit à son second"))


def xp_is_spent_on_the_bus(t):
    home, ysee = t.mc.page.url.rpartition("/")[0] + "/", t.ysee
    t.mc.page.goto("about:blank")
    t.live.stop()
    t.live.start()
    ysee.page.goto(t.invitation)
    ysee.tap("XP")
    ysee.type("Pour quoi", "Leçons d’escrime")
    ysee.type("Prix en XP", "3")
    ysee.find("Change sur la fiche", role="combobox").select_option("SOL")
    ysee.tap("Dépenser")
    ysee.has(xp=1)
    t.mc.page.goto(home)
    expect(t.mc.card("Leçons d’escrime")).to_contain_text("XP 4 → 1 · SOL +0 → +1")
    t.mc.tap("Faits établis")
    expect(t.mc.page.get_by_role("button", name=starting("Qui mène"))).to_contain_text("obéit à son second")


BEATS = [
    the_mc_prepares,
    the_players_sit_down,
    a_stab_needs_no_move,
    she_takes_the_riposte,
    the_victim_rolls,
    destin_rescues_a_shot,
    the_mc_asks_for_a_roll,
    an_aid_lands_once,
    the_lantern_wears,
    mistakes_are_put_right,
    questions_get_answers,
    a_phone_sleeps,
    real_dice_and_garde,
    a_borrowed_tablet,
    the_absent_pj_is_needed,
    odo_refuses_the_bargain,
    the_session_ends,
    xp_is_spent_on_the_bus,
]
