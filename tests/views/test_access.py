"""Every URL, as the MC, the owner, another player, a removed seat, another campaign's MC and a stranger."""

from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client

from sheets.models import Entry, Seat
from tests.factories import MCFactory
from tests.views.routes import belongings, routes
from tests.visitor import Visitor

SEAT_ROUTES = [route for route in routes() if route.of_a_seat]
# A route that is added must be listed here, or stay behind a seat.
PUBLIC = {
    *("home", "create", "demo", "invitation", "link", "import", "language", "healthz"),
    *("manifest", "worker", "guide", "rules", "blank-sheet", "print-basic-moves", "deleted"),
    "preferences",
    *("host-link", "hosting-guide", "open-link"),
    *("tv-code", "tv-link"),
}
MC_ONLY = {
    *("presence", "invite", "request", "answer", "answer-all", "note", "hit", "penalty", "waive"),
    *("adversaries", "give-pv", "reveal-adversary", "clocks", "reveal-clock", "session-end", "confirm"),
    *("unanswer", "stand-up", "looting", "loot"),
    *(
        "set-mc",
        "remove-seat",
        "lend-pj",
        "assign-pj",
        "mark-away",
        "replace-invitation",
        "close-invitation",
    ),
    *("unwaive", "reopen-destin"),
    *("scribe", "next-game", "next-game-none", "next-game-panel"),
    *("filing", "file-card", "unfile-card", "merge-page"),
    *("delete-campaign", "export-campaign", "export-pack", "imported"),
    *("import-pack", "import-carnet", "import-preview", "copy-campaign"),
    *(
        route.name
        for route in SEAT_ROUTES
        if route.name.startswith(("discord", "library", "scene", "bestiary", "tv-"))
    ),
}
LINKS = {"recap", "chronique", "next-game-file", "history", "carnet", "page", "card"}
OWNED = {"theory", "pj", "card", "item", "boon", "lien"}
# They name someone's PJ or card, and show only what the whole table sees of it.
SHARED = {"card", "portrait", "pick-pj"}
# The walk points at a page of the MC's, which the table knows, and at the owner's theory.
OF_THE_PAGES_OWNER = {
    *("sort-page", "show-page", "take-back-page", "tick", "remove-page", "restore-page"),
    *("upload-picture", "remove-picture"),
}
# These want another kind of card than the roll that the walk points at.
NOT_FOR_A_ROLL = {
    *("suffer", "decline", "reopen-request", "confirm"),
    *("replying", "reply", "rewriting", "rewrite", "withdraw-post"),
}
FOR_A_PAGE = {"kind": "lieu", "field": "text", "line": 0, "seen": "x"}
# Enough for any form to be valid, so that a refusal comes from the seat's rights.
ANYTHING = {
    **{"move": "negocier", "step": 0, "destin": 1, "option": "x", "question": "truth", "on": 1},
    **{"amount": 1, "label": "x", "name": "x", "kind": "thing", "delta": 1, "formula": "1", "value": "1"},
    **{"to": "pool", "money": 1, "colour": "teal"},
}


@pytest.fixture
def walk(demo, dice):
    owner = Visitor(demo.corvin)
    dice(3, 3)
    card = owner.tap(f"pj-{demo.corvin.pj.ref}-roll", move="lire-l-attitude")["Tablee-Done"]
    values = belongings(demo.corvin, card)
    pj = values["pj"]
    data = {**ANYTHING, "pjs": pj, "counter": f"pj:{pj}:xp", "text": f"pj-{pj}-notes"}

    def statuses(client, seat, route):
        """The answers to a GET and a POST, and whether each wrote anything. All of it is rolled back."""
        url, answers = f"/t/{seat.slug}/{route.path(values)}", {}
        posted = data | (FOR_A_PAGE if "page" in route.pattern else {})
        for method, arguments in (("get", ()), ("post", (posted,))):
            with transaction.atomic():
                before = Entry.objects.count()
                status = getattr(client, method)(url, *arguments).status_code
                answers[method] = status, Entry.objects.count() != before
                transaction.set_rollback(True)
        return answers

    def reaches(visitor, route):
        answers = statuses(visitor.client, visitor.seat, route)
        assert not answers["get"][1], f"a GET of {route.name} wrote"
        # A GET of a form's address only leads back to its page.
        refused = answers["get"][0] in (302, 404, 405) and answers["post"][0] in (404, 405)
        assert not (refused and answers["post"][1]), f"{route.name} refused, and wrote"
        return not refused

    return SimpleNamespace(owner=owner, statuses=statuses, reaches=reaches)


def test_every_url_states_its_policy():
    hosts = {route for route in routes() if route.pattern.startswith("host/") and route.name not in PUBLIC}
    assert {route.policy for route in hosts} == {"host"}
    watched = {route for route in routes() if route.pattern.startswith("tv/")}
    assert {route.policy for route in watched} == {"watching"}
    others = set(routes()) - hosts - watched
    found = {route.name: route.policy for route in others}
    expected = {name: "public" if name in PUBLIC else "mc" if name in MC_ONLY else "seated" for name in found}
    assert found == expected
    assert all(route.of_a_seat != (route.policy == "public") for route in others)


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_seat_is_not_found_by_anyone_who_does_not_hold_it(demo, walk):
    removed = Visitor(demo.odo)
    Seat.objects.filter(pk=demo.odo.pk).update(removed=True)
    attempts = [
        (removed.client, demo.odo),
        (Visitor(MCFactory()).client, demo.mc),
        (Client(), demo.corvin),
    ]
    for client, seat in attempts:
        for route in SEAT_ROUTES:
            assert walk.statuses(client, seat, route) == {"get": (404, False), "post": (404, False)}, route


@pytest.mark.slow
def test_someone_elses_seat_only_leads_a_shared_link_to_ones_own(demo, walk):
    for client, seat in ((Visitor(demo.maelle).client, demo.corvin), (walk.owner.client, demo.mc)):
        for route in SEAT_ROUTES:
            expected = {"get": (302 if route.name in LINKS else 404, False), "post": (404, False)}
            assert walk.statuses(client, seat, route) == expected, route


def test_the_mc_reaches_everything_and_the_owner_all_but_the_mcs_own(demo, walk):
    mc = Visitor(demo.mc)
    # The PJ has no portrait to fetch, and the walk gives no name to look up.
    walked = [route for route in SEAT_ROUTES if route.name not in {*NOT_FOR_A_ROLL, "portrait", "page-named"}]
    assert [route.name for route in walked if not walk.reaches(mc, route)] == []
    closed = {route.name for route in walked if not walk.reaches(walk.owner, route)}
    assert closed == (MC_ONLY | OF_THE_PAGES_OWNER) - NOT_FOR_A_ROLL


def test_another_player_reaches_nothing_of_the_owners(demo, walk):
    other = Visitor(demo.maelle)
    by_form = {"change", "text", "harm", "new-link", "revoke-links", "rename-seat", "sign-out"}
    closed = [
        r
        for r in SEAT_ROUTES
        if r.name in MC_ONLY | by_form or (r.arguments & OWNED and r.name not in SHARED)
    ]
    assert len(closed) > len(MC_ONLY | by_form)
    assert [route.name for route in closed if walk.reaches(other, route)] == []
