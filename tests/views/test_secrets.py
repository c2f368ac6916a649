"""A marker is planted in everything hidden, and no byte sent to a player may hold one."""

import re

from websockets.sync.client import connect

from rules import read_moves
from sheets.actions import library
from sheets.models import Card
from sheets.models.seat import DEVICE_COOKIE
from sheets.models.tokens import version_of
from tests.views.routes import belongings, routes
from tests.visitor import Visitor

MARKER = re.compile(r"xsecret\w*|\b(?:877|868)\b(?! *0*:)", re.IGNORECASE)


def done(response):
    assert response.status_code == 200, response.content
    return int(response["Tablee-Done"])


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
    done(mc.tap(f"card-{done(mc.tap('session-end'))}-confirm"))
    return mc


def everything_sent(visitor, since):
    seat = visitor.seat
    values = belongings(seat, 0)
    cards = Card.objects.filter(campaign=seat.campaign, version__gt=since).values_list("ref", flat=True)
    paths = {"history?q=secret", "recap-2", "recap-3"}
    for route in (route for route in routes() if route.of_a_seat):
        named = [{"card": ref} for ref in cards] if route.name in ("card", "correction") else [{}]
        if "pj" in route.arguments:
            named = [{"pj": pj.ref} for pj in seat.campaign.pj_set.all()]
        paths |= {route.path(values | each) for each in named}
    answers = [visitor.get(path) for path in sorted(paths)]
    for screen in ("mc", "page", *(f"pj-{pj.ref}" for pj in seat.campaign.pj_set.all())):
        answers.append(visitor.get("updates", headers={"Tablee-Since": str(since), "Tablee-Screen": screen}))
    return "".join(answer.getvalue().decode() for answer in answers)


def markers(text):
    # Drawings and random keys may hold any digits.
    text = re.sub(r'<svg.*?</svg>|data:[^"]+|name="key" value="[^"]+"', "", text)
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
    own = {"whisper", "danger", "diary", "who", "line", "answer"}
    assert markers(everything_sent(Visitor(demo.corvin), since)) == {f"xsecret{name}" for name in own}
    for_the_mc = {"foe", "tag", "note", "clock", "mine", "blind", *own}
    seen = markers(mc.get().content.decode() + mc.get(f"pj-{demo.corvin.pj.ref}").content.decode())
    assert seen == {"877", "868", *(f"xsecret{name}" for name in for_the_mc)}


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
