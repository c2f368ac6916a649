"""The moves of the machine. Each story yields a few steps, and together they play every action."""

import io
import json
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from rules.book import basic_moves
from sheets.models import (
    PJ,
    Adversary,
    Archetype,
    Boon,
    Campaign,
    CampaignMove,
    Card,
    Clock,
    Item,
    Marqueur,
    Seat,
    SignIn,
)
from sheets.models.tokens import version_of
from tests.archive.files import raw
from tests.live.machine import Step
from tests.views.library_forms import fields_of
from tests.visitor import Visitor

STORIES = []


def story(steps):
    STORIES.append(steps)
    return steps


def tap(by, path, **data):
    return Step(by, path, data)


def submit(by, path, **data):
    return Step(by, path, data, plain_form=True)


def form_at(game, path):
    return fields_of(game.visitor(game.demo.mc).get(path))


def card_of(response):
    return int(response.headers["Tablee-Done"])


def any_pj(game):
    """Most often the one whose screen is checked at every step."""
    demo = game.demo
    return game.pick([demo.maelle, demo.maelle, demo.corvin, demo.ysee, demo.odo]).pj


def roll(game, pj, move, *faces, **setup):
    dice = {f"face-{number}": face for number, face in enumerate(faces, 1)}
    return tap(game.player_of(pj), f"pj-{pj.ref}-roll", move=move, **dice, **setup)


def on_card(game, pj, card, verb, **data):
    return tap(game.player_of(pj), f"card-{card}-{verb}", **data)


def rewrite(game, by, row, field, value=None):
    row.refresh_from_db()
    name = f"{type(row).__name__.lower()}-{row.ref}-{field}"
    return tap(by, "text", text=name, value=value or game.words(), seen=version_of(getattr(row, field)))


def count(by, row, field, delta):
    return tap(by, "change", counter=f"{type(row).__name__.lower()}:{row.ref}:{field}", delta=delta)


def add_item(game, pj, **fields):
    name = game.words()
    yield tap(game.player_of(pj), f"pj-{pj.ref}-item", name=name, **fields)
    return game.rows(Item, name=name).get()


@story
def a_shot(game):
    pj = any_pj(game)
    gun = yield from add_item(game, pj, kind="firearm", munitions=3)
    card = card_of((yield roll(game, pj, "tirer", 3, 4, weapon=gun.ref, attribute="CEL")))
    yield on_card(game, pj, card, "correct", step=0, weapon=gun.ref, modifier=8 - 7 - pj.cel, ether="on")
    yield on_card(game, pj, card, "choose", option="several-tries")
    yield on_card(game, pj, card, "damage")
    name = f"Garde n°{game.steps}"
    yield tap(game.mc(), "adversaries", lines=f"{name}, 8 PV")
    target = game.rows(Adversary).last()
    yield tap(game.mc(), f"card-{card}-hit", adversaries=target.ref)
    yield rewrite(game, game.mc(), target, "name")
    yield rewrite(game, game.player_of(pj), gun, "name")


@story
def a_miss(game):
    pj = any_pj(game)
    card = card_of((yield roll(game, pj, "negocier", 1, 2, secret=game.pick(["", "on"]))))
    yield on_card(game, pj, card, "destin", step=0, destin=1)
    yield tap(game.mc(), f"card-{card}-penalty")
    yield on_card(game, pj, card, "keep")
    yield tap(game.mc(), f"card-{card}-reopen-destin")
    yield tap(game.mc(), f"card-{card}-undo")


@story
def answers(game):
    pj = any_pj(game)
    card = card_of((yield roll(game, pj, "negocier", 1, 1)))
    yield tap(game.mc(), "answer", card=card, mc_move="threat", line=game.words())
    yield tap(game.mc(), f"card-{card}-pin", on=1)
    yield tap(game.mc(), "unanswer", cards=card)
    yield tap(game.mc(), "answer-all")


@story
def questions(game):
    pj = any_pj(game)
    card = card_of((yield roll(game, pj, "enqueter", 6, 6, question="where", **{"blank-1": game.words()})))
    yield on_card(game, pj, card, "put-away")
    yield on_card(game, pj, card, "resume")
    yield on_card(game, pj, card, "ask", question="where")
    yield on_card(game, pj, card, "unask-1")
    yield tap(game.mc(), "text", text=f"card-{card}-answer-0", value=game.words(), seen=version_of(""))


@story
def garde(game):
    pj = any_pj(game)
    card = card_of((yield roll(game, pj, "lire-l-attitude", 6, 6, subject=game.words())))
    boon = game.rows(Boon, granted_by__ref=card).first()
    yield tap(game.player_of(pj), f"garde-{boon.ref if boon else 0}", question="truth")


@story
def an_aid(game):
    helper, helped = game.demo.odo.pj, game.demo.maelle.pj
    card = card_of(
        (yield roll(game, helper, "aider-ou-interferer", 6, 5, attribute="TEM", target=helped.ref))
    )
    yield on_card(game, helper, card, "choose", option="help")


@story
def a_nae_object(game):
    pj = any_pj(game)
    item = yield from add_item(game, pj, kind="nae", fiabilite=3)
    card = card_of((yield roll(game, pj, "negocier", 1, 1, gear=item.ref)))
    yield tap(game.mc(), f"card-{card}-waive")
    yield tap(game.mc(), f"card-{card}-unwaive")
    yield on_card(game, pj, card, "nae")
    yield tap(game.player_of(pj), f"item-{item.ref}", kind="melee", nae="on")


@story
def a_request(game):
    pj = any_pj(game)
    asked = {"move": "advienne-que-pourra", "attribute": "CEL"}
    secret = game.pick(["", "on"])
    card = card_of((yield tap(game.mc(), "request", pjs=pj.ref, secret=secret, danger=game.words(), **asked)))
    yield on_card(game, pj, card, "decline")
    yield on_card(game, pj, card, "reopen")
    yield roll(game, pj, request=card, **asked)


@story
def a_wound(game):
    pj = any_pj(game)
    card = card_of((yield tap(game.mc(), "harm", pjs=pj.ref, formula="1d4", wait="on", text=game.words())))
    yield count(game.player_of(pj), pj, "armour", 1)
    yield on_card(game, pj, card, "suffer")


@story
def a_death(game):
    pj, mc = any_pj(game), game.demo.mc
    blow = card_of((yield tap(mc, "harm", pjs=pj.ref, formula="40", ignores_armour="on")))
    card = card_of((yield roll(game, pj, "dernier-soupir", declined="on")))
    yield on_card(game, pj, card, "die")
    yield tap(mc, f"card-{card}-undo")
    yield tap(mc, f"card-{blow}-undo")


@story
def a_sheet(game):
    pj = any_pj(game)
    yield count(game.player_of(pj), pj, "xp", 2)
    yield tap(
        game.player_of(pj), f"pj-{pj.ref}-xp", amount=1, label=game.words(), field="destin_max", delta=1
    )
    yield rewrite(game, game.player_of(pj), pj, "name")
    yield rewrite(game, game.player_of(pj), pj, game.pick(["peuple", "drawbacks", "liens", "notes"]))
    picture = io.BytesIO()
    Image.new("RGB", (8, 8), game.random.randrange(2**24)).save(picture, "PNG")
    image = SimpleUploadedFile("portrait.png", picture.getvalue())
    yield submit(game.player_of(pj), f"portrait-edit-{pj.ref}", image=image)


@story
def an_adversary(game):
    yield tap(game.mc(), "adversaries", lines="Spectre")
    adversary = game.rows(Adversary, name="Spectre").last()
    yield tap(game.mc(), f"adversary-{adversary.ref}-reveal", on=1)
    yield tap(game.mc(), f"adversary-{adversary.ref}-pv", pv=5)
    yield count(game.mc(), adversary, "out", 1)
    yield tap(game.mc(), f"adversary-{adversary.ref}-stand")
    yield tap(game.mc(), f"adversary-{adversary.ref}-reveal")


@story
def a_clock(game):
    yield tap(game.mc(), "clocks", name=game.words(), size=4)
    clock = game.rows(Clock).last()
    yield tap(game.mc(), f"clock-{clock.ref}-reveal", on=1)
    yield count(game.mc(), clock, "filled", 1)
    yield rewrite(game, game.mc(), clock, "name")


@story
def a_note(game):
    text, reader = game.words(), game.pick(["mc", "table", game.demo.maelle.ref])
    card = card_of((yield tap(game.mc(), "note", text=text, to=reader)))
    yield tap(game.mc(), "text", text=f"card-{card}-text", value=game.words(), seen=version_of(text))


@story
def the_table(game):
    yield tap(game.demo.corvin, "pause", on=1)
    yield rewrite(game, game.demo.mc, game.campaign, game.pick(["name", "lines", "veils"]))
    yield tap(game.mc(), "pause")


@story
def house_rules(game):
    form = form_at(game, "house-rules")
    changed = {"hint_SOL": game.words(), "riposte_damage": "1d4", "xp_when_rescued": "True"}
    yield submit(game.mc(), "house-rules", **form | changed)


@story
def a_session_ends_while_its_move_is_reworded(game):
    move = next(move for move in basic_moves() if move.ends_session)
    yield tap(game.mc(), "session-end")
    form = form_at(game, f"library-move-{move.id}")
    question = next(name for name, values in form.items() if move.questions[0].text.get("fr") in values)
    reworded = form | {question: game.words()}
    yield Step(game.mc(), f"library-move-{move.id}", reworded, plain_form=True)
    ending = game.rows(Card, kind="session-end").last()
    yield tap(game.mc(), f"card-{ending.ref}-confirm", **{f"xp-{any_pj(game).ref}": 2})
    yield submit(game.mc(), f"library-restore-{move.id}")


@story
def a_pasted_move(game):
    text = f"Flairer {game.steps} (ESP)\nQuand tu flaires, lance ESP.\nSur 10+, tu sais.\nSur 7-9, tu doutes."
    yield submit(game.mc(), "library-paste", pasted=text, save=1)
    move = game.rows(CampaignMove, move_id__startswith="flairer").last().move_id
    yield roll(game, any_pj(game), move)
    yield submit(game.mc(), "library-hide", hide=move)
    yield submit(game.mc(), f"library-delete-{move}")


@story
def a_role(game):
    name, pj = game.words(), any_pj(game)
    yield submit(game.mc(), "library-archetypes", kind="role", name=name)
    path = f"library-archetype-{game.rows(Archetype, name=name).get().ref}"
    yield rewrite(game, game.player_of(pj), pj, "role", name)
    yield submit(game.mc(), path, **form_at(game, path) | {"drawbacks": game.words()})
    yield submit(game.mc(), f"{path}-delete")


@story
def a_marqueur(game):
    name = game.words()
    yield rewrite(game, game.demo.maelle, game.rows(Item, pj=game.demo.maelle.pj).first(), "marqueurs", name)
    yield submit(game.mc(), "library-marqueurs", name=name, text=game.words())
    path = f"library-marqueur-{game.rows(Marqueur, name=name).get().ref}"
    yield submit(game.mc(), path, **form_at(game, path) | {"text": game.words()})
    yield submit(game.mc(), f"{path}-delete")


@story
def imports(game):
    yield submit(game.demo.mc, "import", file=SimpleUploadedFile("pack.json", raw("pack")))
    yield submit(game.demo.mc, "import", file=SimpleUploadedFile("pj.json", raw("pj")))


@story
def a_ready_made_pj(game):
    name = game.words()
    yield submit(game.demo.mc, "new-pj", name=name, SOL=1)
    pj = game.rows(PJ, name=name).get()
    yield submit(game.demo.corvin, f"pj-{pj.ref}-pick")
    yield submit(game.mc(), f"pj-{pj.ref}-assign", to=game.demo.odo.ref)
    yield count(game.mc(), pj, "present", -1)


@story
def a_loan(game):
    pj = game.demo.corvin.pj
    yield submit(game.mc(), f"pj-{pj.ref}-away", on=1)
    yield submit(game.mc(), f"pj-{pj.ref}-lend", to=game.demo.ysee.ref)
    yield roll(game, pj, "gamberger", secret="on")
    yield submit(game.mc(), f"seat-{game.demo.ysee.ref}-rename", name=game.words())


@story
def a_second_mc(game):
    odo = game.demo.odo
    yield submit(game.demo.mc, f"seat-{odo.ref}-mc", on=1)
    yield tap(odo, "note", text=game.words(), to="mc")
    yield submit(odo, f"seat-{game.demo.mc.ref}-rename", name=game.words())
    yield from taps_on_offer(game)
    yield submit(game.demo.mc, f"seat-{odo.ref}-mc")


@story
def a_dropped_tap(game):
    yield tap(game.demo.maelle, "drop")


@story
def a_guest(game):
    guest, name = Visitor(game.demo.mc), game.words()
    guest.client.cookies.clear()
    guest.client.get("/")
    yield submit(game.mc(), "invitation-replace")
    invitation = Campaign.objects.get(pk=game.campaign.pk).invitation
    yield submit(guest, f"/join/{invitation}", name=name)
    seat = game.rows(Seat, name=name).get()
    yield submit(game.mc(), "invitation-close")
    yield submit(game.mc(), f"device-{SignIn.objects.get(seat=seat).pk}-out")
    response = yield submit(game.demo.mc, f"seat-{seat.ref}-link")
    if response.status_code == 302:
        response = response.client.get(response.url)
    yield submit(guest, re.search(r"/enter/[\w-]+", response.content.decode())[0])
    yield submit(game.mc(), f"seat-{seat.ref}-revoke")
    yield submit(game.mc(), f"seat-{seat.ref}-remove")


@story
def taps_on_offer(game):
    """Whatever buttons the screens show, including those that no other story knows of."""
    for _ in range(3):
        screen = game.pick(screen for screen in game.screens if screen.name != "page")
        # One with a target only asks for a preview.
        buttons = screen.document.root.xpath("//main//button[@hx-post][not(@disabled or @hx-target)]")
        offered = [(each.get("hx-post"), each.get("hx-vals", "{}")) for each in buttons]
        # The other stories need their PJs.
        kept = [(path, values) for path, values in offered if not re.search(r"pj:\d+:(present|dead)", values)]
        path = game.pick(sorted({path for path, _ in kept}))
        values = game.pick(values for other, values in kept if other == path)
        game.take(tap(screen.visitor.seat, path, **json.loads(values)))
    yield from ()
