"""A marker is planted in everything hidden, and no byte sent to a player may hold one."""

import re

import pytest
from websockets.sync.client import connect

from rules import read_moves
from sheets.actions import library
from sheets.models import Card, Page, Picture
from sheets.models.seat import DEVICE_COOKIE
from sheets.models.tokens import version_of
from tests import carnet
from tests.archive.vaults import unzipped
from tests.views.routes import belongings, routes
from tests.visitor import Visitor

# A number counts unless it is part of a time, a decimal or a random token.
MARKER = re.compile(r"xsecret\w*|(?<![\w.-])(?:877|868)(?![\w-]| *0*:)", re.IGNORECASE)


def done(response):
    assert response.status_code == 200, response.content
    return int(response["Tablee-Done"])


def prepare_a_scene(mc):
    """With a bestiary, and with all that can be done to its rows before it is brought on."""
    campaign = mc.seat.campaign
    mc.post("scenes", {"name": "xsecretscene"})
    scene = campaign.scene_set.get(name="xsecretscene")
    lines = (
        "xsecretgroup ×2, 877 PV\nLieu : xsecretplace : xsecrettrap\nPNJ : xsecretpnj\n"
        "Horloge : xsecretfront, 4 : xsecretomen ; xsecretdoom\nButin : xsecretloot"
    )
    done(mc.tap("adversaries", lines=lines, scene=scene.ref))
    done(mc.tap("bestiary", lines="xsecretbeast, 9 PV"))
    clock = campaign.clock_set.last()
    for row in (clock, *campaign.adversary_set.filter(name__in=["xsecretgroup", "xsecretbeast"])):
        reveal(mc, row)
    done(mc.tap("change", counter=f"clock:{clock.ref}:filled", delta=1))
    return scene


def plant(demo, dice):
    mc, corvin, campaign = Visitor(demo.mc), Visitor(demo.corvin), demo.campaign
    pj = demo.corvin.pj.ref

    def write(visitor, name, value):
        done(visitor.tap("text", text=name, value=value, seen=version_of("")))

    done(
        mc.tap("adversaries", lines="xsecretfoe, 9 PV\nSpadassin, 877 PV, xsecrettag, xsecretnote en 3 mots")
    )
    shown = campaign.adversary_set.get(name="Spadassin").ref
    done(mc.tap(f"adversary-{shown}-reveal", on=1))
    dice(6, 6, 6, 2)
    blow = done(mc.tap(f"pj-{demo.maelle.pj.ref}-roll", move="sortir-la-lame"))
    done(mc.tap(f"card-{blow}-damage"))
    done(mc.tap(f"card-{blow}-hit", adversaries=[shown, campaign.adversary_set.get(name="xsecretfoe").ref]))
    done(mc.tap("change", counter=f"adversary:{shown}:pv", delta=-1))
    done(mc.tap("clocks", name="xsecretclock", size=4))
    done(mc.tap("change", counter=f"clock:{campaign.clock_set.last().ref}:filled", delta=1))
    prepare_a_scene(mc)
    done(mc.tap(f"card-{done(mc.tap('note', text='xsecretmine', to='mc'))}-pin", on=1))
    done(mc.tap("note", text="xsecretwhisper", to=demo.corvin.ref))
    done(mc.tap("request", pjs=pj, move="negocier", secret=1, danger="xsecretdanger"))
    write(corvin, f"pj-{pj}-notes", "xsecretdiary")

    dice(1, 6, 6, 6, 6)
    reading = done(corvin.tap(f"pj-{pj}-roll", move="lire-l-attitude", subject="xsecretwho", secret=1))
    done(mc.tap("answer", card=reading, line="xsecretline"))
    asked = done(corvin.tap(f"garde-{demo.corvin.pj.boons.last().ref}", question="truth"))
    write(mc, f"card-{asked}-answer-0", "xsecretanswer")
    for each in (demo.corvin, demo.maelle):
        done(mc.tap(f"pj-{each.pj.ref}-roll", move="lire-l-attitude", subject="xsecretblind", secret=1))
    plant_in_the_carnet(mc, corvin)
    plant_through_rolls(mc, corvin, dice)
    done(mc.tap(f"card-{done(mc.tap('session-end'))}-confirm"))
    return mc


def plant_in_the_carnet(mc, corvin):
    hidden = carnet.new_page(mc, "Le masque", text="xsecrettext, à [[la Vieille Darse]]")
    text = "On y croise [[Le masque]].\n\n| a |\n|-|\n| [[xsecretpage|un inconnu]] |"
    known = carnet.new_page(
        mc, "La taverne", text=text, secret="xsecretside [[La Guilde des pilotes]]", shown=True
    )
    carnet.write(mc, hidden, name="xsecretrenamed")
    done(mc.tap("note", text="Gare à [[xsecretpage|lui]].", to="table"))
    letter = carnet.new_page(mc, "xsecretletter", text=f"[[{known.name}]]")
    for page in (hidden, letter):
        done(mc.tap(f"import-picture-{page.ref}", image=carnet.picture_file()))
    done(mc.tap(f"page-{letter.ref}-show", seats=corvin.seat.ref))
    done(corvin.tap(f"page-{letter.ref}-theory", text=f"xsecrettheory sur [[{known.name}]]"))
    carnet.new_page(corvin, "xsecretown", text=f"[[{known.name}]]")
    done(mc.tap(f"page-{carnet.new_page(mc, 'xsecretbin').ref}-remove"))


def plant_through_rolls(mc, corvin, dice):
    """Open rolls on hidden pages, and a secret one on a page that all know."""
    hidden, roll = carnet.new_page(mc, "L’inconnue"), f"pj-{corvin.seat.pj.ref}-roll"
    dice(6, 6, 6, 6)
    reading = done(corvin.tap(roll, move="lire-l-attitude", subject=hidden.name))
    done(corvin.tap(f"garde-{corvin.seat.pj.boons.last().ref}", question="truth"))
    carnet.write(mc, hidden, name="xsecretmasked")
    done(mc.tap(f"card-{reading}-file", name="xsecretfiled"))
    bargain = done(corvin.tap(roll, move="negocier", subject="La taverne", secret=1))
    done(corvin.tap("text", text=f"card-{bargain}-promise", value="xsecretvow", seen=version_of("")))


def carnet_paths(campaign):
    pages = Page.objects.filter(campaign=campaign)
    paths = {f"page-{page.ref}{query}" for page in pages for query in ("", "?edit")}
    searches = ("", "q=secret", "q=masque", "kind=removed", "kind=pnj")
    paths |= {f"carnet-subjects?field=subject&name={name}" for name in ("", "secret")}
    return paths | {f"{path}?{query}" for path in ("carnet", "carnet-names") for query in searches}


def pictures_sent(visitor):
    """The names of the pages whose pictures this seat gets."""
    return {
        picture.page.name
        for picture in Picture.objects.filter(campaign=visitor.seat.campaign_id)
        for size in ("", "-small")
        if visitor.get(f"picture-{picture.ref}{size}").status_code != 404
    }


def everything_sent(visitor, since):
    seat = visitor.seat
    values = belongings(seat, 0)
    cards = Card.objects.filter(campaign=seat.campaign, version__gt=since).values_list("ref", flat=True)
    paths = {"history?q=secret", "recap-2", "recap-3", *carnet_paths(seat.campaign)}
    for route in (route for route in routes() if route.of_a_seat):
        named = [{"card": ref} for ref in cards] if route.name in ("card", "correction") else [{}]
        if "pj" in route.arguments:
            named = [{"pj": pj.ref} for pj in seat.campaign.pj_set.all()]
        paths |= {route.path(values | each) for each in named}
    answers = [visitor.get(path) for path in sorted(paths)]
    scenes = [f"scene-{scene.ref}" for scene in seat.campaign.scene_set.all()]
    for screen in ("mc", "page", "scenes", *scenes, *(f"pj-{pj.ref}" for pj in seat.campaign.pj_set.all())):
        answers.append(visitor.get("updates", headers={"Tablee-Since": str(since), "Tablee-Screen": screen}))
    return "".join(map(readable, answers))


def readable(answer):
    """A zip would hide its words, and those of its files' names."""
    content = answer.getvalue()
    if answer.get("Content-Type") == "application/zip":
        content = b" ".join(name.encode() + b" " + file for name, file in unzipped(content).items())
    return content.decode(errors="replace")


def markers(text):
    # Drawings and random keys may hold any digits.
    text = re.sub(r'(?s)<svg.*?</svg>|data:[^"]+|name="key" value="[^"]+"', "", text)
    return {found.lower() for found in MARKER.findall(text)}


def test_no_page_fragment_search_export_or_socket_message_holds_a_secret(live, demo, dice):
    maelle = Visitor(demo.maelle)
    since = demo.campaign.last_entry
    address = f"{live.url.replace('http', 'ws')}{maelle.url('live')}?since={since}&screen={maelle.screen}"
    cookie = {"Cookie": f"{DEVICE_COOKIE}={maelle.client.cookies[DEVICE_COOKIE].value}"}
    with connect(address, origin=live.url, additional_headers=cookie, proxy=None, max_queue=None) as socket:
        mc = plant(demo, dice)
        done(mc.tap("note", text="lastword", to="table"))
        heard = ""
        while "lastword" not in heard:
            heard += socket.recv(timeout=10)

    assert "Spadassin" in heard
    assert markers(heard) == set()
    assert markers(everything_sent(maelle, since)) == set()
    own = {"whisper", "danger", "diary", "who", "line", "answer", "vow"}
    pages = {"letter", "theory", "own"}
    corvin = Visitor(demo.corvin)
    assert markers(everything_sent(corvin, since)) == {f"xsecret{name}" for name in own | pages}
    assert pictures_sent(maelle) == pictures_sent(corvin) - {"xsecretletter"} == {"La Vieille Darse"}
    assert "xsecretletter" in pictures_sent(corvin)
    assert [each.get("page-named?name=xsecretletter").status_code for each in (corvin, maelle)] == [200, 404]
    # A search that finds a page by its secret would give that secret away.
    assert [carnet.listed(each, "q=xsecretside") for each in (mc, maelle)] == [["La taverne"], []]
    for_the_mc = {"foe", "tag", "note", "clock", "front", "mine", "blind", "letter", "masked", "filed", *own}
    seen = markers(mc.get().content.decode() + mc.get(f"pj-{demo.corvin.pj.ref}").content.decode())
    assert seen == {"877", "868", *(f"xsecret{name}" for name in for_the_mc)}


@pytest.mark.slow
@pytest.mark.both_databases
@pytest.mark.parametrize("how", ["take-back", "remove"])
def test_a_page_that_is_withdrawn_leaves_all_that_players_are_sent(demo, how):
    mc, maelle, since = Visitor(demo.mc), Visitor(demo.maelle), demo.campaign.last_entry
    page = carnet.new_page(mc, "xsecretname", text="xsecrettext, à [[la Vieille Darse]]")
    done(mc.tap(f"import-picture-{page.ref}", image=carnet.picture_file()))
    cards = [done(mc.tap(f"page-{page.ref}-show")), done(mc.tap("note", text="xsecretnote", to="table"))]
    done(maelle.tap(f"page-{page.ref}-theory", text="xsecrettheory"))
    for card in cards:
        done(mc.tap(f"card-{card}-pin", on=1))
    reading = done(maelle.tap(f"pj-{demo.maelle.pj.ref}-roll", move="lire-l-attitude", subject="Lui"))
    done(mc.tap(f"card-{reading}-file", page=page.ref))
    assert len(markers(everything_sent(maelle, since))) == 4

    for card in Card.objects.filter(ref__in=cards):
        done(mc.tap(f"page-{card.page}-{how}"))
    assert markers(everything_sent(maelle, since)) == set()
    assert pictures_sent(maelle) == {"La Vieille Darse"}


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_scene_tells_only_its_name_its_place_and_what_enters_with_it_until_it_is_undone(demo):
    mc, maelle, since = Visitor(demo.mc), Visitor(demo.maelle), demo.campaign.last_entry
    card = done(mc.tap(f"scene-{prepare_a_scene(mc).ref}-play"))
    told = {f"xsecret{name}" for name in ("scene", "place", "group", "front")}
    assert markers(everything_sent(maelle, since)) == told
    done(mc.tap(f"card-{card}-undo"))
    assert markers(everything_sent(maelle, since)) == set()
    assert re.search(rf'<article id="c{card}"[^>]* hidden>', maelle.updates(since).content.decode())


@pytest.mark.slow
@pytest.mark.both_databases
def test_posts_and_narration_reach_only_their_readers_and_withdrawn_ones_nobody(demo, dice):
    mc, corvin, maelle = (Visitor(seat) for seat in (demo.mc, demo.corvin, demo.maelle))
    pj, since = demo.corvin.pj.ref, demo.campaign.last_entry
    card = done(corvin.tap("post", text="xsecretpost", to="mc", pj=pj))
    done(mc.tap(f"card-{card}-reply", text="xsecretreply"))
    dice(6, 6)
    done(corvin.tap(f"pj-{pj}-roll", move="lire-l-attitude", narration="xsecrettold", secret=1))
    card = done(corvin.tap("post", text="xsecretgone", to="table"))
    done(mc.tap(f"card-{card}-withdraw"))
    carnet.new_page(mc, "xsecretnamed")
    done(mc.tap("post", text="[[xsecretnamed|Quelqu’un]] approche.", to="table"))

    assert markers(everything_sent(maelle, since)) == set()
    assert markers(everything_sent(corvin, since)) == {"xsecretpost", "xsecretreply", "xsecrettold"}


def test_others_see_only_the_counters_of_a_secret_roll_move(demo, dice):
    corvin, maelle = Visitor(demo.corvin), Visitor(demo.maelle)
    dice(1, 1)
    done(corvin.tap(f"pj-{demo.corvin.pj.ref}-roll", move="negocier", secret=1))
    update = maelle.updates(demo.campaign.last_entry).content.decode()
    assert f"XP {demo.corvin.pj.xp + 1}" in update
    assert "<article" not in update


def test_garde_from_the_mcs_secret_roll_does_not_tell_its_result(demo, dice):
    [move] = read_moves("Affût (ESP)\nQuand tu guettes, lance ESP.\nSur 10+, garde 2, en silence.")
    library.add_moves(demo.mc, None, moves=[move])
    dice(6, 6)
    done(Visitor(demo.mc).tap(f"pj-{demo.corvin.pj.ref}-roll", move=move.id, secret=1))
    page = Visitor(demo.corvin).get().content.decode()
    [panel] = re.findall(r'<dialog id="boon-.*?</dialog>', page, re.DOTALL)
    assert "Dépenser 1 garde" in panel
    assert "en silence" not in panel


def test_a_shared_fragment_names_no_seat_and_holds_no_token(demo, dice):
    corvin = Visitor(demo.corvin)
    update = corvin.tap(f"pj-{demo.corvin.pj.ref}-roll", move="reveler").content.decode()
    assert "<article" in update
    assert not re.search(f'{demo.corvin.slug}|csrf|name="key"', update)


def reveal(mc, row, *, on=True, by_the_first_release=False):
    card = done(mc.tap(f"{type(row).__name__.lower()}-{row.ref}-reveal", **({"on": 1} if on else {})))
    if by_the_first_release:
        Card.objects.filter(ref=card).update(stored_facts={"what": "revealed", "name": row.name})
    return card


def rename(mc, row, name):
    text = f"{type(row).__name__.lower()}-{row.ref}-name"
    done(mc.tap("text", text=text, value=name, seen=version_of(row.name)))
    row.refresh_from_db()


@pytest.mark.slow
@pytest.mark.both_databases
@pytest.mark.parametrize("by_the_first_release", [False, True])
@pytest.mark.parametrize("renamed", [False, True])
def test_hiding_withdraws_a_name_from_all_that_players_are_sent(demo, by_the_first_release, renamed):
    mc, maelle, campaign = Visitor(demo.mc), Visitor(demo.maelle), demo.campaign
    since = campaign.last_entry
    done(mc.tap("adversaries", lines="xsecretfoe, 9 PV"))
    done(mc.tap("clocks", name="xsecretclock", size=4))
    foe, clock = campaign.adversary_set.last(), campaign.clock_set.last()
    never_seen = done(mc.tap("change", counter=f"clock:{clock.ref}:filled", delta=1))
    gone = [reveal(mc, row, by_the_first_release=by_the_first_release) for row in (foe, clock)]
    for suffix in ("", "bis") if renamed else ("",):
        for row in (foe, clock):
            rename(mc, row, row.name + suffix)
        done(mc.tap("harm", pjs=demo.maelle.pj.ref, formula="1", text=foe.name, wait=1))
        gone.append(done(mc.tap("change", counter=f"clock:{clock.ref}:filled", delta=1)))
    done(mc.tap(f"card-{gone[-1]}-pin", on=1))
    assert {"xsecretfoe", "xsecretclock"} <= markers(maelle.get().content.decode())

    campaign.refresh_from_db()
    for row in (foe, clock):
        reveal(mc, row, on=False)
    assert markers(everything_sent(maelle, since)) == set()
    assert "<article" not in maelle.get("history?q=xsecret").content.decode()
    update = maelle.updates(campaign.last_entry).content.decode()
    blanked = {int(ref) for ref in re.findall(r'<article id="c(\d+)"[^>]* hidden></article>', update)}
    assert blanked & {*gone, never_seen} == set(gone)
    assert "Docker" in maelle.get("history?q=docker").content.decode().split("<article", 1)[1]

    for row in (foe, clock):
        reveal(mc, row)
    told = Card.objects.visible_to(demo.maelle)
    assert told.filter(kind="harm").last().text == foe.name
    assert [told.filter(ref=ref).exists() for ref in (never_seen, gone[2], gone[-1])] == [
        False,
        not renamed,
        True,
    ]


@pytest.mark.parametrize("by_the_first_release", [False, True])
def test_hiding_leaves_the_reveals_of_a_namesake_and_of_a_renamed_neighbour(demo, by_the_first_release):
    mc = Visitor(demo.mc)
    done(mc.tap("adversaries", lines="Sbire\nSbire\nOmbre"))
    first, second, neighbour = demo.campaign.adversary_set.filter(name__in=["Sbire", "Ombre"])
    events = [
        reveal(mc, row, by_the_first_release=by_the_first_release) for row in (first, second, neighbour)
    ]
    rename(mc, neighbour, "Le baron")
    blow = done(mc.tap("harm", pjs=demo.maelle.pj.ref, formula="1", text="Sbire"))
    for _ in range(2):
        reveal(mc, second, on=False)
    told = Card.objects.visible_to(demo.maelle)
    assert [card.stored_facts["name"] for card in told.filter(ref__in=events)] == ["Sbire", "Ombre"]
    assert told.get(ref=blow).text == "Sbire"
