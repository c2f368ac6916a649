"""A campaign that release 0.1.0 exported in mid-evening goes on: three game sessions and a week by post.

The dice are scripted, and each total is worked out beside its check. The file leaves off with:

    Maëlle  SOL +2, armour 1  10 PV  2 XP  a blow of 1d6+1 to roll, and Odo's +1 waiting
    Corvin  CEL +2            12 PV  3 XP  a Tirer at 6, and a pistol (+1) with 2 munitions
    Ysée    ESP +2            12 PV  3 XP
    Odo     TEM +2            12 PV  2 XP
"""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.archive.files import FORMAT_1
from tests.browser import chromium
from tests.browser.people import Person

TELEVISION = {"viewport": {"width": 1280, "height": 720}}
SCENE = """Lieu : L’écluse des Saules
PNJ : Maître Valcourt, ouvre la vanne à minuit
3 noyés, 9 PV, 1d6
Horloge : L’eau monte, 4 : les chevilles ; la taille ; les épaules ; la vanne cède
Butin : Le battant de bronze, 45 écus"""
SECRETS = re.compile("vanne à minuit|L’eau monte|sous mon lit|Il vibre")


@pytest.mark.slow
def test_a_campaign(open_page, dice):
    table = SimpleNamespace(open_page=open_page, dice=dice)
    for step in STEPS:
        step(table)


def the_mc_brings_in_the_old_campaign(t):
    t.mc = mc = Person(t.open_page(device=chromium.LAPTOP))
    mc.tap("Importer une campagne", role="link")
    mc.page.get_by_label("Fichier de la campagne").set_input_files(FORMAT_1 / "campaign.json")
    mc.tap("Importer")
    mc.tap("Aller à la table", role="link")
    chromium.wait_until_live(mc.page)
    t.home = mc.page.url
    mc.tap("Inviter")
    t.invitation = mc.find("Lien d’invitation", role="textbox").input_value()
    mc.close()


def open_from_menu(mc, name):
    mc.close()
    mc.tap("Menu")
    mc.tap(name, role="link")


def back_to_the_table(t):
    t.mc.page.goto(t.home)
    chromium.wait_until_live(t.mc.page)


def let_in(t, name):
    """A new phone asks for that seat, and the MC compares their codes."""
    phone = Person(t.open_page(path=t.invitation))
    phone.tap("J’ai déjà une place")
    phone.tap(name)
    expect(t.mc.page.locator(".claim-code")).to_have_text(phone.page.locator(".claim-code").inner_text())
    t.mc.tap("Laisser entrer", t.mc.page)
    expect(phone.page.get_by_role("heading", level=1)).to_have_text(name)
    chromium.wait_until_live(phone.page)
    return phone


def the_players_find_their_seats(t):
    t.maelle, t.corvin, t.ysee, t.odo = (let_in(t, name) for name in ("Maëlle", "Corvin", "Ysée", "Odo"))
    t.maelle.has(pv=10, destin=3, xp=2)
    t.maelle.tab("Fiche")
    expect(t.maelle.page.locator("#sheet")).to_contain_text("Corvin me doit une revanche.")
    t.maelle.tab("Jouer")


def the_television_is_switched_on(t):
    open_from_menu(t.mc, "Écran de la table")
    t.mc.tap("Créer le lien")
    t.mc.tap("Obtenir un code")
    t.tv = t.open_page(path="/tv", device=TELEVISION)
    t.tv.get_by_label("Code de l’écran").fill(t.mc.page.locator("#tv-code").inner_text())
    t.tv.keyboard.press("Enter")
    expect(on_television(t, "Maëlle")).to_contain_text("10/12")
    back_to_the_table(t)


def on_television(t, name):
    return t.tv.get_by_role("list", name="Personnages").get_by_role("listitem").filter(has_text=name)


def what_was_waiting_is_played(t):
    t.dice(4)
    t.maelle.tap("Lancer 1d6")
    t.maelle.has(pv=6)  # 10 − (4 + 1 − 1 of armour)
    t.corvin.tap("1 Destin → 7")
    t.corvin.tap("Plusieurs essais")
    t.corvin.has(destin=2, xp=2)  # It is no longer an échec, so its XP goes.
    expect(t.ysee.card("Corvin", "Tirer")).to_contain_text("munitions 2 → 1")


def end_the_session(t, **xp):
    mc = t.mc
    mc.close()
    mc.tap("Fin de session", mc.page.get_by_role("banner"))
    for name, amount in xp.items():
        mc.pick(f"+{amount}", mc.panel.get_by_role("group", name=f"XP pour {name}"))
    mc.tap("Confirmer")


def the_old_session_ends(t):
    end_the_session(t, Maëlle=1, Corvin=2, Odo=1)
    t.maelle.has(pv=6, xp=3)
    t.corvin.has(destin=3, xp=4)
    t.odo.has(xp=3)
    t.odo.page.goto("about:blank")


def send(person, words):
    person.panel.get_by_role("textbox").fill(words)
    person.tap("Envoyer")
    expect(person.panel).to_have_count(0)


def a_week_goes_by_in_writing(t):
    mc, corvin, ysee, maelle = t.mc, t.corvin, t.ysee, t.maelle
    mc.close()
    mc.tap("Écrire", mc.page.locator(".pane-journal .pane-title"))
    send(mc, "Trois nuits de suite, une cloche sonne sous le lac.")
    corvin.tab("Journal")
    corvin.tap("Répondre", corvin.card("une cloche sonne"))
    send(corvin, "Je connais un passeur.")
    ysee.tab("Journal")
    ysee.tap("Répondre", ysee.card("un passeur"))
    send(ysee, "Sobre, cette fois ?")
    expect(corvin.card("Sobre")).to_contain_text("en réponse à Corvin")

    maelle.tab("Journal")
    maelle.tap("Écrire")
    maelle.pick("Pour le MC seul")
    send(maelle, "Je cache le sceau sous mon lit.")
    mc.tap("Répondre", mc.card("sous mon lit"))
    send(mc, "Il vibre toute la nuit.")
    expect(maelle.card("Il vibre")).to_be_visible()
    for player in (corvin, ysee, maelle):
        player.tab("Jouer")


def the_mc_prepares_a_scene(t):
    mc = t.mc
    open_from_menu(mc, "Scènes et bestiaire")
    mc.type("Nom de la nouvelle scène", "L’écluse de nuit")
    mc.tap("Préparer une scène")
    mc.type("Ajouter un adversaire", SCENE)
    mc.page.keyboard.press("Enter")
    mc.tap("Ajouter à la scène", mc.panel)
    mc.tap("L’écluse des Saules", mc.page, "link")
    expect(mc.panel).to_contain_text("Cachée aux joueurs")
    assert mc.panel.bounding_box()["width"] < 600, "the Carnet opens beside the scene"
    assert "écluse" not in t.tv.content()
    back_to_the_table(t)
    mc.tap("Mettre en scène")
    expect(t.tv.get_by_role("main")).to_contain_text("L’écluse de nuit")
    expect(t.tv.get_by_role("main")).to_contain_text("Noyé ×3")


def ysee_investigates(t):
    mc, ysee = t.mc, t.ysee
    mc.page.get_by_role("button", name=re.compile("Montrer.*Valcourt")).click()
    for player in (t.maelle, t.corvin, ysee):
        expect(player.panel.get_by_role("heading", name="Maître Valcourt")).to_be_visible()
        player.close()
    t.dice(3, 3)
    ysee.move("Enquêter")
    ysee.pick("Qui ou quoi est lié")
    ysee.tap("Maître Valcourt")
    ysee.tap("Lancer")
    expect(ysee.panel).to_contain_text("Réussite partielle")  # 3 + 3 + 2 ESP = 8
    mc.tap("Écrire la réponse", mc.card("Enquêter", "Valcourt"))
    mc.page.keyboard.type("Il paie l’éclusier.")
    mc.page.keyboard.press("Enter")
    ysee.tap("Maître Valcourt", role="link")
    expect(ysee.page.get_by_role("dialog", name="Carnet")).to_contain_text("Il paie l’éclusier.")
    ysee.close()


def the_drowned_attack(t):
    mc, maelle = t.mc, t.maelle
    t.dice(2, 2, 5, 4)
    maelle.roll("Sortir la lame")
    expect(maelle.panel).to_contain_text("Réussite partielle")  # 2 + 2 + 2 SOL + 1 from Odo = 7
    maelle.tap("Dommages")
    mc.tap("→ Noyé 1", mc.card("Maëlle", "7 dommages"))  # 5 + 2 SOL
    expect(mc.find("n° 1")).to_contain_text("2 PV")
    mc.page.get_by_role("button", name=re.compile("frappe", re.IGNORECASE)).first.click()
    mc.tick("Maëlle", mc.panel)
    mc.tap("Envoyer")
    maelle.close()
    maelle.tap("Lancer 1d6")
    maelle.has(pv=3)  # 6 − (4 − 1 of armour)
    expect(on_television(t, "Maëlle")).to_contain_text("3/12")
    mc.close()
    mc.tap("Avancer")


def corvin_loses_his_phone_in_mid_roll(t):
    t.dice(1, 2, 6)
    t.corvin.roll("Tirer")
    t.corvin.has(xp=5)  # 1 + 2 + 2 CEL = 5, an échec
    t.corvin.page.context.close()
    t.corvin = corvin = let_in(t, "Corvin")
    for name in ("2 Destin → 7", "Plusieurs essais", "Dommages"):
        corvin.tap(name, corvin.card("Corvin", "Tirer"))
    corvin.has(destin=1, xp=4)
    shot = t.mc.card("Corvin", "7 dommages")  # 6 + 1 for the pistol
    expect(shot).to_contain_text("munitions 1 → 0")
    t.mc.tap("→ Noyé · Tous", shot)
    expect(t.tv.get_by_role("main")).to_contain_text("Noyé ×2")  # 2, 9 and 9 PV become 0, 2 and 2.


def the_loot_is_shared(t):
    mc, corvin = t.mc, t.corvin
    mc.page.get_by_role("button", name=re.compile("^Donner.*(bronze|butin :)", re.IGNORECASE)).click()
    mc.tap("Pot commun", mc.panel)
    corvin.tab("Table")
    corvin.tap("Prendre… 45 écus")
    corvin.type("Écus", "15")
    corvin.tap("Prendre pour Corvin")
    t.ysee.tab("Table")
    expect(t.ysee.page.get_by_role("region", name="Pot commun")).to_contain_text("30 écus")
    corvin.tab("Fiche")
    expect(corvin.find("Argent")).to_contain_text("15 écus")
    for player in (corvin, t.ysee):
        player.tab("Jouer")


def the_mc_writes_the_chronique(t):
    mc = t.mc
    end_the_session(t, Maëlle=2, Corvin=1, Ysée=2)
    mc.tap("Résumé de la séance", role="link")
    mc.tap("Partir du brouillon")
    expect(mc.find("Résumé", role="textbox")).to_have_value(re.compile("passeur.*paie l’éclusier", re.DOTALL))
    mc.type("Titre de la séance", "Ce qui sonne sous l’eau")
    mc.tap("Terminé")
    expect(mc.page.get_by_role("heading", name="Ce qui sonne sous l’eau")).to_be_visible()
    # Rolls, XP gained, XP spent and Destin spent.
    for name, cells in {"Maëlle": "1200", "Corvin": "1102", "Ysée": "1200"}.items():
        expect(mc.page.get_by_role("row", name=name).get_by_role("cell")).to_have_text(list(cells))
    back_to_the_table(t)


def odo_comes_back(t):
    odo = t.odo
    odo.page.goto(t.invitation)
    previously = odo.page.get_by_role("region", name="Précédemment")
    expect(previously).to_contain_text("Ce qui sonne sous l’eau")
    expect(previously).to_contain_text("3 XP à dépenser")
    odo.tap("Reprendre la partie", previously)
    # The page that was shown while he was away does not open by itself.
    expect(odo.panel).to_have_count(0)
    t.mc.tap("Demander à Odo")
    t.mc.tap("Négocier")
    t.dice(1, 2)
    odo.tap("Lancer 2d6")
    odo.has(xp=4)  # 1 + 2 + 2 TEM = 5, an échec
    expect(t.tv.get_by_role("main")).to_contain_text("1 + 2 + 2 TEM")


def the_counts_are_those_on_paper(t):
    end_the_session(t, Odo=1)
    t.maelle.has(pv=3, destin=3, xp=5)  # 2 + 1 + 2
    t.corvin.has(pv=12, destin=3, xp=5)  # 3 − 1 + 2 + 1
    t.ysee.has(pv=12, destin=3, xp=5)  # 3 + 2
    t.odo.has(pv=12, destin=3, xp=5)  # 2 + 1 + 1 + 1
    open_from_menu(t.ysee, "La Chronique")
    expect(t.ysee.page.get_by_role("main")).to_contain_text("Il paie l’éclusier.")
    for page in (t.corvin.page, t.ysee.page, t.odo.page, t.tv):
        assert not SECRETS.search(page.content())
    assert len(set(SECRETS.findall(t.mc.page.content()))) == 4


STEPS = [
    the_mc_brings_in_the_old_campaign,
    the_players_find_their_seats,
    the_television_is_switched_on,
    what_was_waiting_is_played,
    the_old_session_ends,
    a_week_goes_by_in_writing,
    the_mc_prepares_a_scene,
    ysee_investigates,
    the_drowned_attack,
    corvin_loses_his_phone_in_mid_roll,
    the_loot_is_shared,
    the_mc_writes_the_chronique,
    odo_comes_back,
    the_counts_are_those_on_paper,
]
