"""Every screen in each of its states, for the checks and the screenshots that go through them all.

Controls are found by id here, so that one walk serves both languages.
"""

from rules.dice import parse_dice
from sheets.actions import claims, harm, mc, posts, rolls, safety, sessions
from sheets.actions.seats import Device, new_link
from sheets.hosting import host_key
from sheets.models.facts import Request
from tests.archive import vaults
from tests.browser import chromium
from tests.chronique import days_go_by
from tests.television import link_of
from tests.visitor import Visitor

# From this width, the Carnet's tab leads to a page of its own.
WIDE = 1056

DOUBTFUL_MOVES = """\
## Stitch
When you stitch a wound, roll ESP. On a 10+, your patient heals 4 HP. On a 7-9, you lose 1 HP.
## Pray
When you pray, roll+FAITH. On a 10+, someone listens.
"""


def click(page, *selectors):
    for selector in selectors:
        page.locator(selector).locator("visible=true").first.click()
        page.locator(".htmx-request").first.wait_for(state="detached")


def opened(page, *selectors):
    page.keyboard.press("Escape")
    click(page, *selectors)
    page.get_by_role("dialog").wait_for()
    return page


def tab(page, name):
    page.keyboard.press("Escape")
    page.locator(f"[data-set=tab][value={name}]").dispatch_event("click")
    return page


def rolled(page, move, *then):
    opened(page, f"#tile-{move}", *then, "dialog[open] [data-key=l]")
    page.locator("#mirror").wait_for()
    return page


def visit(page, url):
    page.goto(url)
    if page.locator("#signal").count():
        chromium.wait_until_live(page)
    return page


def player_states(page, demo, dice):
    seat, pj = demo.ysee, demo.ysee.pj.ref
    home = page.url
    yield "play", page
    yield "choice", opened(page, "#tile-advienne-que-pourra", "dialog[open] [value=DES]")
    yield (
        "real-dice",
        opened(page, "#tile-tirer", "[aria-controls$=tirer-more]", "dialog[open] [data-only-open]"),
    )
    yield (
        "advice",
        opened(page, "#tile-enqueter", "dialog[open] [value=link]", "[aria-controls$=enqueter-advice]"),
    )
    yield "last-breath", opened(page, "#further-moves summary", "#tile-dernier-soupir")
    yield "free-roll", opened(page, "#free-roll")
    yield "order", opened(page, "#arrange", "#order li:last-child [data-shift=first]")
    dice(1, 2, 5, 4, 3, 4)
    yield "miss", rolled(page, "gamberger", "dialog[open] [name=gear]")
    yield "questions", rolled(page, "reveler")
    click(page, "#mirror .option", "#mirror footer .square")
    yield "card-menu", page
    click(page, "#mirror [hx-get$=correction]")
    yield "correction", page
    yield "writing", opened(tab(page, "journal"), "#write")
    text = f"[[{demo.campaign.theory_set.first().page.name}]] ?"
    posts.post(demo.odo, None, text=text, pj=demo.odo.pj.ref)
    page.locator(".post[data-local-unread]").wait_for()
    yield "replying", opened(page, ".post .reply")
    tab(page, "play")
    rolled(page, "lire-l-attitude")
    yield "garde", opened(page, "#waiting [data-open] >> nth=-1")
    yield "bonus", opened(page, "#waiting [data-open]")
    yield "pv", opened(page, "[data-open=pv]")
    yield "xp", opened(page, "#counters [data-open=xp]")
    yield "menu", opened(page, "[data-open=menu]")
    page.keyboard.press("Escape")
    page.locator("[data-carnet][value=carnet]").dispatch_event("click")
    if page.viewport_size["width"] >= WIDE:
        page.wait_for_url("**/carnet")
    page.locator("#carnet-list").wait_for()
    yield "carnet", page
    click(page, "#carnet-list a:has(img)", "[id$=-theorize]")
    page.keyboard.type("@")
    page.locator("#suggestions").wait_for()
    yield "carnet-page", page
    click(page, "[data-zoom]")
    yield "carnet-picture", page
    visit(page, home)
    yield "sheet", tab(page, "sheet")
    click(page, "[aria-controls=sheet-editor]", "#purse-opener", ".item .opener", "#liens .opener")
    page.locator("#liens .row-editor").wait_for()
    yield "sheet-editors", page
    yield "etats", opened(page, "#sheet-etats button >> nth=-1")
    yield "new-lien", opened(page, "#add-lien")
    opened(page, "#add-item", "#lazy .primary")
    yield "new-item", page
    yield "giving", opened(page, ".item [hx-get*=giving]")
    click(tab(page, "table"), ".member .opener")
    page.locator(".public-sheet").wait_for()
    yield "table", page
    yield "taking", opened(page, "#pool-list [hx-get*=item]")
    mc.request(demo.mc, None, pjs=[pj], move="advienne-que-pourra", asks=Request(penalty=True), danger="Boum")
    harm.harm(demo.mc, None, pjs=[pj], formula=parse_dice("1d6+1"), wait=True)
    tab(page, "play").locator(".call").nth(1).wait_for()
    yield "requests", page
    harm.harm(seat, None, pjs=[pj], formula=parse_dice("20"))
    sessions.open_session_end(demo.mc, None)
    safety.pause(seat, None, paused=True)
    page.locator("#paused").wait_for()
    yield "pause", page
    safety.pause(seat, None, paused=False)
    page.locator("#paused").wait_for(state="hidden")
    page.context.set_offline(True)
    click(page, ".call .primary")
    page.locator("#signal [data-down]").wait_for()
    yield "offline", page


def mc_states(page, demo, dice):
    dice(1, 2, 4, 4, 3)
    rolls.roll(demo.odo, None, pj=demo.odo.pj.ref, move="gamberger", setup=rolls.Setup(ether=True))
    rolls.roll(demo.ysee, None, pj=demo.ysee.pj.ref, move="lire-l-attitude", setup=rolls.Setup())
    rolls.roll(demo.maelle, None, pj=demo.maelle.pj.ref, move="damage", setup=rolls.Setup())
    posts.post(demo.odo, None, text="**Psst**.", pj=demo.odo.pj.ref, secret=True)
    page.reload()
    yield "mc", page
    yield "mc-writing", opened(page, "#write")
    yield "mc-answer", opened(page, "[data-open=answer]")
    yield "mc-filing", opened(page, ".roll-card footer .square", "[hx-get$=filing]")
    yield "mc-invite", opened(page, "[hx-get=invite]")
    click(tab(page, "party"), "button.gauges")
    yield "mc-party", page
    click(page, ".drawer", "[aria-controls$=lien_editors-fold]")
    page.locator(".member .lien").first.wait_for()
    yield "mc-sheet", page
    yield "mc-loot", opened(page, "[hx-get=looting]")
    yield "mc-ask", opened(page, ".member [data-open=ask]")
    click(tab(page, "prep"), ".adversary .summary")
    yield "mc-prep", page
    yield "mc-strike", opened(page, ".adversary [data-open=strike]")
    yield "mc-scenes", opened(page, "[hx-get=scenes-choosing]")
    yield "mc-bestiary", opened(page, "[hx-get=bestiary-picking]")
    page.keyboard.press("Escape")
    click(page, ".scene-next button", ".members button")
    page.locator(".member-numbers").first.wait_for()
    yield "mc-scene", page
    yield "mc-scene-loot", opened(page, "[hx-get^=loot-]")
    click(tab(page, "journal"), "[value=facts]")
    yield "mc-facts", page
    yield "mc-session-end", opened(page, "[hx-post=session-end]")
    claims.claim_seat(demo.odo, None, invitation=demo.campaign.invitation, device=Device("new", "iPhone"))
    tab(page, "party").locator(".claim").wait_for()
    yield "mc-claim", page


def page_states(page, demo, dice):
    home = page.url
    root = home.partition("/t/")[0]
    pj = demo.odo.pj.ref
    for path in (
        *(
            "new-pj",
            "sides",
            "seats",
            "house-rules",
            "discord",
            "tv",
            "history",
            "recap-1",
            "data",
            f"portrait-edit-{pj}",
        ),
        *("library", "library-paste", "library-move-tirer", f"print-{pj}", "delete", "scenes"),
    ):
        yield path.removesuffix(f"-{pj}"), visit(page, home + path)
    yield "card", visit(page, f"{home}card-{demo.campaign.card_set.filter(kind='roll').first().ref}")
    visit(page, f"{home}library-paste").locator("#pasted").fill(DOUBTFUL_MOVES)
    click(page, ".cuts summary")
    yield "paste-preview", page
    yield "chronique", visit(page, f"{home}chronique")
    yield "next-game", opened(page, "#next-game-edit")
    click(visit(page, f"{home}recap-2"), "#chapter-entrust")
    yield "recap-blank", page
    click(page, "#chapter-blank button:not(.primary)", ".dice-spread summary")
    yield "recap-writing", page
    days_go_by(7)
    yield "previously", visit(page, home)
    yield "scene", visit(page, f"{home}scene-{demo.campaign.scene_set.first().ref}")
    captain = demo.campaign.theory_set.first().page.ref
    yield "carnet-reading", visit(page, f"{home}page-{captain}")
    yield "carnet-writing", visit(page, f"{home}page-{captain}?edit")
    yield "copy", visit(page, f"{home}import-as-new")
    yield "notes", visit(page, f"{home}import-carnet")
    taken = demo.campaign.picture_set.first().page.name
    files = {f"{taken}.md": "![[plan.png]] %%secret%%", "moves.pdf": ""}
    vaults.preview(Visitor(demo.mc, page.locator("html").get_attribute("lang")), files)
    yield "notes-preview", visit(page, f"{home}import-preview")
    public = {
        **{name: f"/{name}" for name in ("guide", "rules", "import", "not-found")},
        "home": "/",
        "host": f"/host/enter/{host_key.secret()}",
        "hosting-guide": "/host/guide",
        "invitation": f"/join/{demo.campaign.invitation}",
        "names": f"/join/{demo.campaign.invitation}?back=1",
        "paste-link": "/open",
        "tv-code": "/tv",
        "link": f"/enter/{new_link(demo.odo)}",
    }
    for name, path in public.items():
        yield name, visit(page, root + path)
    page.goto(root + link_of(demo.mc))
    yield "tv-screen", page
    click(visit(page, root + public["names"]), "[name=seat]")
    page.locator("#waiting-claim").wait_for()
    yield "waiting", page
