"""The states that the demo must first be brought to, and the pages that few people reach."""

from django.test import override_settings

from rules import read_moves
from sheets.actions import claims, library, posts, safety, scenes, television
from sheets.actions.seats import Device
from sheets.hosting import host_key
from sheets.models import Claim
from sheets.screens.own_moves import READY_MOVES
from tests import carnet
from tests.browser.states import click, opened, tab, visit
from tests.chronique import days_go_by
from tests.discord.stand_in import URL, StandIn
from tests.factories import ItemFactory
from tests.television import link_of
from tests.visitor import Visitor

STAT_BLOCKS = "Crab\nGroup, Small\nClaws (d6+1 damage), 7 HP, 2 Armor\n\nGull\nHorde, Small\nBeak (d4 damage)"


def unfolded(page):
    page.locator("main details").evaluate_all("(folds) => folds.forEach((fold) => (fold.open = true))")
    return page


def ask_to_come_back(demo, seat):
    claims.claim_seat(seat, None, invitation=demo.campaign.invitation, device=Device("new", "iPhone"))


def player_extras(page, demo, dice):
    seat, pj = demo.corvin, demo.corvin.pj
    home = page.url
    ItemFactory(pj=pj, name="Talisman", quantity=6, charges=2, charges_max=3, move="negocier")
    tricks = "\n\n".join(f"## Trick {n}\nRoll+CEL.\nOn a 10+, it works." for n in range(READY_MOVES))
    library.add_moves(demo.mc, None, moves=read_moves(tricks), scope=library.Scope())
    dice(5, 5)
    captain = demo.campaign.theory_set.first().page
    carnet.done(Visitor(seat).tap(f"pj-{pj.ref}-roll", move="lire-l-attitude", subject=captain.name))
    scenes.bring_on(demo.mc, None, scene=demo.campaign.scene_set.first().ref)
    posts.post(seat, None, text="Psst.", pj=pj.ref)
    visit(page, f"{home}pj-{pj.ref}")
    yield "further-move", opened(page, "#further-moves summary", "#further-moves [hx-get*=-move-]")
    opened(page, "#tile-lire-l-attitude").locator("dialog[open] [name=subject]").fill("Tom")
    page.locator("dialog[open] .subjects [name*=new]").wait_for(state="attached")
    yield "subject", page
    yield "purchases", opened(page, "#counters [data-open=xp]", "[hx-get$=purchases]")
    opened(tab(page, "sheet"), "#sheet-etats button >> nth=-1")
    with page.expect_response("**/*-etat-reading*"):
        page.keyboard.insert_text("Groggy -1 ESP")
    yield "etat-reading", page
    yield "item-move", opened(page, ".item [hx-get$=-move]")
    yield "giving-some", opened(page, ".item .opener >> nth=-1", ".item [hx-get*=giving]")
    page.keyboard.press("Escape")
    click(page, ".term")
    yield "item-editor", page
    yield "scene-on", tab(page, "table")
    click(tab(page, "journal"), ".post footer .square", "[aria-controls$=erasing]")
    yield "post-menu", page
    yield "rewriting", opened(page, "[hx-get$=rewriting]")
    yield "narrating", opened(page, ".roll-card footer .square", "[id$=-narrating]")
    carnet.new_page(Visitor(demo.mc), "Tom", text="**Tom** @Tom", shown=True)
    ask_to_come_back(demo, seat)
    page.locator(".claim").wait_for()
    page.locator(".shown-offer").wait_for()
    yield "offered", page
    page.locator(".shown-offer").dispatch_event("click")
    Claim.objects.all().delete()

    click(visit(page, f"{home}page-{captain.ref}"), ".theory .square", ".garde-left .primary")
    yield "carnet-garde", page
    click(visit(page, f"{home}carnet"), "#new-page-open")
    yield "carnet-new-page", page
    yield "own-link", opened(visit(page, f"{home}new-pj"), "[hx-post=own-link]")
    yield "own-seat", unfolded(visit(page, f"{home}seats"))
    yield "recap-unwritten", visit(page, f"{home}recap-2")
    days_go_by(7)
    yield "previously-player", visit(page, home)


def mc_extras(page, demo, dice):
    home, mc = page.url, Visitor(demo.mc)
    tab(page, "prep").locator("#new-adversary").fill(STAT_BLOCKS)
    page.keyboard.press("Enter")
    page.locator("#previewed").wait_for()
    yield "stat-blocks", page
    page.keyboard.press("Escape")
    click(page, ".adversary .summary >> nth=-1", ".clock [aria-controls]")
    yield "mc-editors", page
    visit(page, f"{home}scene-{demo.campaign.scene_set.first().ref}")
    click(page, ".adversary .summary", "[id^=loot-] .summary, .loot .summary")
    yield "scene-editors", page
    yield "scene-bestiary", opened(page, "[hx-get$=-bestiary]")

    captain = demo.campaign.theory_set.first().page
    click(visit(page, f"{home}page-{captain.ref}"), "[id$=-show]", ".learned .square", ".theory .square")
    yield "carnet-showing", page
    carnet.new_page(mc, "Tom")
    twin = carnet.new_page(Visitor(demo.odo), "tom", text="Psst.", shown=True)
    click(visit(page, f"{home}page-{twin.ref}"), ".page-twin [aria-controls]")
    yield "carnet-twins", page
    pictured = demo.campaign.picture_set.first().page
    yield "carnet-help", unfolded(visit(page, f"{home}page-{pictured.ref}?edit"))
    carnet.done(mc.tap(f"page-{twin.ref}-remove"))
    yield "carnet-bin", visit(page, f"{home}carnet?kind=removed")

    for name, path in {
        "library-new": "library-new",
        "library-archetype": f"library-archetype-{demo.campaign.archetype_set.first().ref}",
        "library-marqueur": f"library-marqueur-{demo.campaign.marqueur_set.first().ref}",
        "imported": "imported",
        "print-moves": "print-moves",
    }.items():
        yield name, unfolded(visit(page, home + path))

    click(visit(page, f"{home}seats"), "[action$=-link] button")
    page.locator("main [data-copy]").wait_for()
    page.locator(".place").first.wait_for(state="detached")
    yield "personal-link", page
    television.new_television_code(demo.mc, None)
    television.invite_on_television(demo.mc, None, on=True)
    yield "tv-remote", unfolded(visit(page, f"{home}tv"))
    yield "tv-revoking", opened(page, "[data-open=confirm]")
    yield from discord_states(page, home)


def discord_states(page, home):
    stand_in = StandIn()
    try:
        with override_settings(DISCORD_URL=stand_in.url):
            visit(page, f"{home}discord").locator("main [name=url]").fill(URL)
            page.keyboard.press("Enter")
            page.locator("#discord:not([data-refetch]) [action=discord-trial]").wait_for()
            yield "discord-linked", unfolded(page)
            stand_in.hooks.clear()
            click(page, "[action=discord-trial] button")
            page.locator("#discord > .error").wait_for()
            yield "discord-stopped", page
    finally:
        stand_in.close()


def outsider_states(page, demo, dice):
    root = page.url.partition("/t/")[0]
    invitation = f"{root}/join/{demo.campaign.invitation}"
    yield "dead-link", visit(page, f"{root}/enter/gone")
    page.context.clear_cookies()
    for name, path in {
        "host-closed": "/host/",
        "deleted": "/deleted",
        "blank-sheet": "/print/sheet",
        "basic-moves": "/print/moves",
    }.items():
        yield name, visit(page, root + path)
    yield "host-unfolded", unfolded(visit(page, f"{root}/host/enter/{host_key.secret()}"))

    # The narrow walk gives every seat the MC's name.
    demo.odo.refresh_from_db()
    demo.odo.name += "n"
    demo.odo.save(update_fields=["name"])
    visit(page, invitation).locator("[name=name]").fill(demo.odo.name)
    page.keyboard.press("Enter")
    page.locator(".namesake").wait_for()
    yield "namesake", page
    click(page, ".namesake .primary")
    page.locator("#waiting-claim").wait_for()
    claims.turn_away(demo.mc, None, claim=Claim.objects.get().pk)
    yield "turned-away", visit(page, page.url)

    television.set_television_language(demo.mc, None, language=page.locator("html").get_attribute("lang"))
    scenes.bring_on(demo.mc, None, scene=demo.campaign.scene_set.first().ref)
    page.goto(root + link_of(demo.mc))
    yield "tv-scene", page
    television.invite_on_television(demo.mc, None, on=True)
    page.locator("#tv-inviting").wait_for()
    yield "tv-inviting", page
    safety.pause(demo.odo, None, paused=True)
    page.locator("#tv-paused").wait_for()
    yield "tv-paused", page
