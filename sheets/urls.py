"""A seat's pages and actions are all one step below `/t/<seat>/`.

Fragments can then use relative URLs, and be the same for every seat that sees them.
"""

from django.urls import URLPattern, URLResolver, include, path
from django.views.i18n import set_language

from sheets.actions import harm, prep, rolls, sessions, steps, undo
from sheets.actions import mc as mc_actions
from sheets.hosting.health import healthz
from sheets.models import Adversary, Clock
from sheets.views import entrance, errors, gestures, guide, install, mc, reference, sheet, table
from sheets.views import rolls as roll_views
from sheets.views.access import mc_only, public, seated
from sheets.views.archive import urls as archive_urls
from sheets.views.rolls import one_tap, with_dice

card_patterns = [
    path("", table.card, name="card"),
    path("-destin", roll_views.spend_destin, name="destin"),
    path("-keep", seated(one_tap(steps.keep)), name="keep"),
    path("-put-away", seated(one_tap(steps.put_away)), name="put-away"),
    path("-resume", seated(one_tap(steps.resume)), name="resume"),
    path("-reopen-destin", mc_only(one_tap(steps.reopen)), name="reopen-destin"),
    path("-choose", roll_views.choose, name="choose"),
    path("-ask", roll_views.ask, name="ask"),
    path("-unask-<int:index>", seated(one_tap(steps.unask)), name="unask"),
    path("-damage", seated(with_dice(steps.roll_damage)), name="damage"),
    path("-nae", roll_views.nae_test, name="nae"),
    path("-suffer", seated(with_dice(harm.roll_harm)), name="suffer"),
    path("-die", seated(one_tap(steps.confirm_death)), name="die"),
    path("-correction", roll_views.correction, name="correction"),
    path("-correct", roll_views.correct, name="correct"),
    path("-undo", seated(one_tap(undo.undo)), name="undo"),
    path("-decline", seated(one_tap(mc_actions.decline)), name="decline"),
    path("-reopen", seated(one_tap(mc_actions.reopen_request)), name="reopen-request"),
    path("-pin", mc.pin, name="pin"),
    path("-hit", mc.hit, name="hit"),
    path("-penalty", mc_only(one_tap(rolls.impose_penalty)), name="penalty"),
    path("-waive", roll_views.waive_nae_test, name="waive"),
    path("-unwaive", mc_only(one_tap(steps.demand_nae_tests)), name="unwaive"),
    path("-confirm", mc.confirm_session_end, name="confirm"),
]

seat_patterns: list[URLPattern | URLResolver] = [
    path("", table.table, name="table"),
    path("sides", entrance.sides, name="sides"),
    path("updates", table.updates, name="updates"),
    path("drop", seated(gestures.drop), name="drop"),
    path("before-<int:before>", table.older, name="older"),
    path("part-<slug:name>", table.fragment, name="fragment"),
    path("presence", table.presence, name="presence"),
    path("invite", table.invite, name="invite"),
    path("pause", table.pause, name="pause"),
    path("new-pj", sheet.new_pj, name="new-pj"),
    path("pj-<int:pj>", table.play, name="play"),
    path("pj-<int:pj>-pick", sheet.pick_pj, name="pick-pj"),
    path("pj-<int:pj>-move-<slug:move_id>", roll_views.panel, name="panel"),
    path("pj-<int:pj>-roll", roll_views.roll, name="roll"),
    path("pj-<int:pj>-xp", sheet.spend_xp, name="spend-xp"),
    path("pj-<int:pj>-purchases", sheet.purchases, name="purchases"),
    path("pj-<int:pj>-item", sheet.add_item, name="add-item"),
    path("item-<int:item>", sheet.retype_item, name="retype-item"),
    path("garde-<int:boon>", roll_views.spend_garde, name="garde"),
    path("harm", roll_views.harm, name="harm"),
    path("change", sheet.change, name="change"),
    path("text", sheet.text, name="text"),
    path("card-<int:card>", include(card_patterns)),
    path("request", mc.request, name="request"),
    path("answer", mc.answer, name="answer"),
    path("answer-all", mc_only(one_tap(mc_actions.answer_all)), name="answer-all"),
    path("unanswer", mc.unanswer, name="unanswer"),
    path("note", mc.note, name="note"),
    path("adversaries", mc.add_adversaries, name="adversaries"),
    path("adversary-<int:adversary>-pv", mc.give_pv, name="give-pv"),
    path("adversary-<int:adversary>-stand", mc_only(one_tap(prep.stand_up)), name="stand-up"),
    path("adversary-<int:ref>-reveal", mc.reveal, {"model": Adversary}, name="reveal-adversary"),
    path("clocks", mc.add_clock, name="clocks"),
    path("clock-<int:ref>-reveal", mc.reveal, {"model": Clock}, name="reveal-clock"),
    path("session-end", mc_only(one_tap(sessions.open_session_end)), name="session-end"),
    # Pages by subject.
    path("", include("sheets.views.library.urls")),
    path("", include("sheets.views.archive.urls")),
    path("", include("sheets.views.seating.urls")),
    path("", include("sheets.views.history.urls")),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("", entrance.home, name="home"),
    path("new", entrance.create, name="create"),
    path("demo", entrance.demo, name="demo"),
    path("join/<slug:token>", entrance.invitation, name="invitation"),
    path("enter/<slug:token>", entrance.link, name="link"),
    path("guide", guide.guide, name="guide"),
    path("rules", reference.rules, name="rules"),
    path("language", public(set_language), name="language"),
    path("healthz", public(healthz), name="healthz"),
    path("manifest.webmanifest", install.manifest, name="manifest"),
    path("worker.js", install.worker, name="worker"),
    # Public pages by subject.
    path("", include(archive_urls.public_urlpatterns)),
    path("t/<slug:seat>/", include(seat_patterns)),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
