"""A seat's pages and actions are all one step below `/t/<seat>/`.

Fragments can then use relative URLs, and be the same for every seat that sees them.
"""

from django.urls import URLPattern, URLResolver, include, path
from django.views.i18n import set_language

from sheets.actions import (
    changes,
    etats,
    free_rolls,
    gear,
    harm,
    item_usage,
    liens,
    mc,
    pjs,
    prep,
    rolls,
    sessions,
    steps,
    undo,
)
from sheets.forms import mc as mc_forms
from sheets.forms import rolls as roll_forms
from sheets.forms import sheet as sheet_forms
from sheets.hosting.health import healthz
from sheets.models import Adversary, Clock
from sheets.views import entrance, errors, gestures, guide, install, preferences, reference, sheet, table
from sheets.views import etats as etat_views
from sheets.views import rolls as roll_views
from sheets.views.access import mc_only, public, seated, shows_then_acts
from sheets.views.archive import urls as archive_urls
from sheets.views.gestures import runs
from sheets.views.television import urls as television_urls

reveal = mc_only(runs(prep.reveal, mc_forms.SwitchForm, on="revealed"))
set_secret = seated(runs(liens.set_secret))
outfit = seated(runs(gear.outfit))

card_patterns = [
    path("", table.card, name="card"),
    path("-destin", seated(runs(steps.spend_destin, roll_forms.DestinForm)), name="destin"),
    path("-keep", seated(runs(steps.keep)), name="keep"),
    path("-put-away", seated(runs(steps.put_away)), name="put-away"),
    path("-resume", seated(runs(steps.resume)), name="resume"),
    path("-reopen-destin", mc_only(runs(steps.reopen)), name="reopen-destin"),
    path("-choose", seated(runs(steps.choose, roll_forms.OptionForm)), name="choose"),
    path("-ask", seated(runs(steps.ask, roll_forms.QuestionForm)), name="ask"),
    path("-unask-<int:index>", seated(runs(steps.unask)), name="unask"),
    path("-damage", seated(runs(steps.roll_damage, roll_forms.DamageForm)), name="damage"),
    path("-own-harm", seated(runs(steps.roll_own_harm, roll_forms.FacesForm)), name="own-harm"),
    path("-nae", seated(runs(rolls.roll_owed_nae_test, roll_forms.NaeTestForm)), name="nae"),
    path("-suffer", seated(runs(harm.roll_harm, roll_forms.FacesForm)), name="suffer"),
    path("-die", seated(runs(steps.confirm_death)), name="die"),
    path("-correction", roll_views.correction, name="correction"),
    path("-correct", seated(runs(rolls.correct, roll_forms.CorrectionForm)), name="correct"),
    path("-undo", seated(runs(undo.undo)), name="undo"),
    path("-decline", seated(runs(mc.decline)), name="decline"),
    path("-reopen", seated(runs(mc.reopen_request)), name="reopen-request"),
    path("-pin", seated(runs(mc.pin, mc_forms.SwitchForm, on="pinned")), name="pin"),
    path("-hit", mc_only(runs(prep.hit, mc_forms.HitForm)), name="hit"),
    path("-penalty", mc_only(runs(rolls.impose_penalty)), name="penalty"),
    path("-waive", mc_only(runs(steps.waive_nae_test, roll_forms.NaeObjectForm)), name="waive"),
    path("-unwaive", mc_only(runs(steps.demand_nae_tests)), name="unwaive"),
    path("-confirm", mc_only(runs(sessions.confirm_session_end, mc_forms.SessionEndForm)), name="confirm"),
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
    path("pj-<int:pj>-roll", seated(runs(rolls.roll, roll_forms.RollForm)), name="roll"),
    path("pj-<int:pj>-xp", seated(runs(changes.spend_xp, sheet_forms.XpForm)), name="spend-xp"),
    path("pj-<int:pj>-purchases", sheet.purchases, name="purchases"),
    path("pj-<int:pj>-item", seated(runs(gear.add_item, sheet_forms.NewItemForm)), name="add-item"),
    path("item-<int:item>", seated(runs(gear.retype_item, sheet_forms.ItemKindForm)), name="retype-item"),
    path("pj-<int:pj>-new-item", sheet.new_item, name="new-item"),
    path("pj-<int:pj>-new-lien", sheet.new_lien, name="new-lien"),
    path("pj-<int:pj>-lien", seated(runs(liens.add_lien, sheet_forms.NewLienForm)), name="add-lien"),
    path("lien-<int:lien>-secret", set_secret, {"secret": True}, name="secret-lien"),
    path("lien-<int:lien>-public", set_secret, {"secret": False}, name="public-lien"),
    path("pj-<int:pj>-colour", seated(runs(pjs.set_colour, sheet_forms.ColourForm)), name="colour"),
    path(
        "item-<int:item>-usage", seated(runs(item_usage.set_usage, sheet_forms.UsageForm)), name="item-usage"
    ),
    path("item-<int:item>-refill", seated(runs(item_usage.refill_item)), name="refill-item"),
    path("pj-<int:pj>-etats", etat_views.panel, name="etats"),
    path("pj-<int:pj>-etat-reading", etat_views.reading, name="etat-reading"),
    path("pj-<int:pj>-etat", seated(runs(etats.add_etat, roll_forms.EtatForm)), name="add-etat"),
    path("pj-<int:pj>-dice", roll_views.free_roll_panel, name="free-roll-panel"),
    path(
        "pj-<int:pj>-free-roll",
        seated(runs(free_rolls.roll_freely, roll_forms.FreeRollForm)),
        name="free-roll",
    ),
    path("item-<int:item>-move", roll_views.item_panel, name="item-panel"),
    path("item-<int:item>-use", seated(runs(item_usage.use_item)), name="use-item"),
    path("pj-<int:pj>-order", sheet.order, name="order"),
    path("pj-<int:pj>-arrange", sheet.arrange, name="arrange"),
    path("pj-<int:pj>-outfit-<int:archetype>-take", outfit, {"take": True}, name="take-outfit"),
    path("pj-<int:pj>-outfit-<int:archetype>-decline", outfit, {"take": False}, name="decline-outfit"),
    path("garde-<int:boon>", seated(runs(steps.spend_garde, roll_forms.QuestionForm)), name="garde"),
    path("harm", seated(runs(harm.harm, roll_forms.HarmForm)), name="harm"),
    path("change", seated(runs(changes.change, sheet_forms.ChangeForm)), name="change"),
    path("text", sheet.text, name="text"),
    path("card-<int:card>", include(card_patterns)),
    path("request", mc_only(runs(mc.request, mc_forms.RequestForm)), name="request"),
    path("answer", mc_only(runs(mc.answer, mc_forms.AnswerForm)), name="answer"),
    path("answer-all", mc_only(runs(mc.answer_all)), name="answer-all"),
    path("unanswer", mc_only(runs(mc.unanswer, mc_forms.CardsForm)), name="unanswer"),
    path("note", mc_only(runs(mc.note, mc_forms.NoteForm)), name="note"),
    path("adversary-<int:adversary>-pv", mc_only(runs(prep.give_pv, mc_forms.PvForm)), name="give-pv"),
    path("adversary-<int:adversary>-stand", mc_only(runs(prep.stand_up)), name="stand-up"),
    path("adversary-<int:ref>-reveal", reveal, {"model": Adversary}, name="reveal-adversary"),
    path("clocks", mc_only(runs(prep.add_clock, mc_forms.ClockForm)), name="clocks"),
    path("clock-<int:ref>-reveal", reveal, {"model": Clock}, name="reveal-clock"),
    path("session-end", mc_only(runs(sessions.open_session_end)), name="session-end"),
    # Pages by subject.
    path("", include("sheets.views.carnet.urls")),
    path("", include("sheets.views.library.urls")),
    path("", include("sheets.views.archive.urls")),
    path("", include("sheets.views.seating.urls")),
    path("", include("sheets.views.history.urls")),
    path("", include("sheets.views.gifts")),
    path("", include("sheets.views.discord")),
    path("", include("sheets.views.posts")),
    path("", include("sheets.views.scenes")),
    path("", include(television_urls)),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("", entrance.home, name="home"),
    path("new", entrance.create, name="create"),
    path("demo", entrance.demo, name="demo"),
    path("join/<slug:token>", entrance.invitation, name="invitation"),
    path("enter/<slug:token>", entrance.link, name="link"),
    path("open", entrance.open_link, name="open-link"),
    path("guide", guide.guide, name="guide"),
    path("rules", reference.rules, name="rules"),
    path("language", public(shows_then_acts(set_language)), name="language"),
    path("preferences", preferences.keep, name="preferences"),
    path("healthz", public(healthz), name="healthz"),
    path("manifest.webmanifest", install.manifest, name="manifest"),
    path("worker.js", install.worker, name="worker"),
    # Public pages by subject.
    path("", include(archive_urls.public_urlpatterns)),
    path("", include(television_urls.public_urlpatterns)),
    path("host/", include("sheets.views.host.urls")),
    path("t/<slug:seat>/", include(seat_patterns)),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
