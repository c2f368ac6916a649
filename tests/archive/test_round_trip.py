import json
import threading
from dataclasses import fields
from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection, models, transaction

from sheets.actions import changes, dice, harm, rolls, seats, steps, undo
from sheets.actions.demo import create_demo
from sheets.actions.gear import NewItem
from sheets.actions.refusals import NotYours, Refusal
from sheets.archive import schema
from sheets.archive.export import export_campaign
from sheets.archive.import_campaign import importing
from sheets.archive.snapshot import snapshot
from sheets.models import PJ, Boon, Campaign, Card, Entry, Link, SignIn, Webhook
from sheets.models.campaign import row_models
from sheets.models.counters import Counter
from tests.archive.bounds import as_far_as, bounds
from tests.archive.files import (
    Table,
    add_what_the_sample_lacks,
    bring,
    census,
    exported,
    opened,
    raw,
    sample,
    written,
)
from tests.factories import AdversaryFactory, ClockFactory, ItemFactory, MCFactory, PJFactory

pytestmark = pytest.mark.django_db

# The columns that a file does without, since an import derives them or starts them afresh.
NOT_IN_THE_FORMAT = {
    **{model.__name__: "version" for model in row_models()},
    "Campaign": "slug invitation demo history past_histories last_entry last_ref size indexed touched",
    "Seat": "version slug rights_changed seen_at caught_up_at",
    "Link": "seat digest created_at",
    "SignIn": "seat device link label created_at",
    "Claim": "seat device invitation label code state created_at",
    "Webhook": "hook token thread name language categories state trial since cursor gap failures retry_at",
    "DiscordMessage": "webhook ref version categories remote_id digest",
    "Television": "token code code_until language language_changed invitation cleared",
    "PJ": "version portrait",
    "MoveRevision": "digest",
    "Card": "step move_id band damage open pending owed awaits_mc established search_fr search_en size",
    "Entry": "key",
    "Page": "version key summary search secret_search",
    "Theory": "version search",
    "Chapter": "version search",
    "Picture": "version width height",
}
# For the columns that an export parses, another value that it can read.
OTHER_VALUES = {
    "Campaign.house_rules": {"pv_at_creation": 77},
    "Archetype.gear": [{"name": "Autre"}],
    "MoveRevision.source": "{}",
}


def test_the_file_of_format_1_comes_back_as_it_went_in(table):
    assert exported(table.mc) == sample()


def test_a_modifier_that_waited_in_a_file_of_format_1_enters_the_next_roll():
    table = Table(bring(raw("campaign-next-roll")))
    assert exported(table.mc) == sample("campaign-next-roll")
    with dice.scripted([4, 4]):
        entry = rolls.roll(table.mc, None, pj=table.pj("Ysée").ref, move="gamberger", setup=rolls.Setup())
    assert table.card(pk=entry.card_id).result.roll.total == 7


def test_an_import_derives_what_play_had_stored():
    mc = create_demo()[0][1]
    twin = bring(written(export_campaign, mc))
    derived = NOT_IN_THE_FORMAT["Card"].split()[1:]
    played, imported = (list(s.campaign.card_set.values("ref", *derived)) for s in (mc, twin))
    assert imported == played
    for column in ("size", "last_entry", "last_ref"):
        assert getattr(twin.campaign, column) == getattr(mc.campaign, column)
    assert exported(twin) == exported(mc)
    assert not twin.campaign.demo


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True).encode(),
        lambda text: json.dumps(json.loads(text), separators=(",", ":")).encode(),
        lambda text: text.replace("é", "e\u0301").replace("\\n", "\\r\\n").encode(),
        lambda text: json.dumps(json.loads(text, parse_int=float)).encode(),
    ],
    ids=["bom-crlf", "utf-16", "sorted-tabs", "minified", "decomposed", "floats"],
)
def test_saving_the_file_another_way_changes_nothing(resave):
    assert exported(bring(resave(raw().decode()))) == sample()


def test_an_export_holds_no_token():
    mc = seats.create_campaign(name="Brumes", device=seats.Device("d" * 64), key="gesture-key")
    token = seats.new_link(mc)
    text = written(export_campaign, mc).decode()
    campaign = mc.campaign
    secrets = [token, Link.objects.get().digest, "d" * 64, "gesture-key", campaign.invitation, campaign.slug]
    assert [secret for secret in [*secrets, mc.slug] if secret in text] == []


def test_a_player_cannot_export_the_campaign(table):
    with pytest.raises(NotYours):
        exported(table.seat("Odo"))


def test_an_import_seats_the_device_as_mc_once_per_gesture():
    device = seats.Device("d" * 64, "Firefox")
    first, again, other = (bring(raw(), device, key) for key in ("one", "one", "two"))
    assert first == again != other
    assert [(each.seat, each.seat.is_mc) for each in SignIn.objects.order_by("pk")] == [
        (first, True),
        (other, True),
    ]
    assert first.campaign.invitation != other.campaign.invitation


def test_an_open_roll_still_takes_destin_and_gives_back_its_xp(table):
    card = table.card(open=True, move_id="tirer")
    steps.spend_destin(table.seat("Corvin"), None, card=card.ref, step=card.step, destin=1)
    steps.choose(table.seat("Corvin"), None, card=card.ref, option="several-tries")
    corvin = table.pj("Corvin")
    assert (corvin.xp, corvin.destin, corvin.items.first().munitions) == (2, 2, 1)


def test_garde_aids_requests_and_harm_are_still_waiting(table):
    odo, maelle = table.pj("Odo"), table.pj("Maëlle")
    garde = odo.boons.get(kind="garde")
    steps.spend_garde(odo.seat, None, boon=garde.ref, question="truth")
    with dice.scripted([3, 3, 4, 4, 2]):
        aided = rolls.roll(maelle.seat, None, pj=maelle.ref, move="botte-secrete", setup=rolls.Setup())
        request = table.card(kind="request", pending=True).ref
        setup = rolls.Setup(attribute="TEM")
        asked = rolls.roll(odo.seat, None, pj=odo.ref, move="", setup=setup, request=request)
        harm.roll_harm(maelle.seat, None, card=table.card(kind="harm", pending=True).ref)
    assert Boon.objects.get(pk=garde.pk).left == 1
    assert (aided.card.result.roll.total, asked.card.result.roll.total) == (3 + 3 + 1 + 1, 4 + 4 + 2 - 1)
    assert table.pj("Maëlle").pv == 10 - (2 + 1 - 1)


def test_undo_works_all_the_way_back_and_minds_what_depends_on_what(table):
    with pytest.raises(Refusal, match="annuler"):
        undo.undo(table.mc, None, card=table.card(move_id="lire-l-attitude", kind="roll").ref)
    for card in table.mc.campaign.card_set.standing().exclude(kind="event").reverse():
        undo.undo(table.mc, None, card=card.ref)
    assert set(PJ.objects.values_list("xp", "pv", "destin", "des", "dead")) == {(0, 12, 3, 1, 0)}
    assert not Boon.objects.filter(left__gt=0)
    assert exported(bring(exported(table.mc))) == exported(table.mc)


@pytest.mark.parametrize("end", ["least", "most"])
def test_every_counter_at_its_bound_and_every_text_at_its_longest_can_be_imported(end):
    mc = MCFactory()
    pj = PJFactory(campaign=mc.campaign)
    rows = [pj, ItemFactory(pj=pj), AdversaryFactory(campaign=mc.campaign), mc.campaign]
    for row in [*rows, ClockFactory(campaign=mc.campaign, size=12)]:
        for name, allowed in row.counters.items():
            setattr(row, name, getattr(allowed, end))
        for name in set(row.texts) - {"formula"}:
            setattr(row, name, "🎲" * row._meta.get_field(name).max_length)
        row.save()
    assert exported(bring(written(export_campaign, mc))) == exported(mc)


def other_value(row, field):
    value = getattr(row, field.attname)
    if field.is_relation:
        others = field.related_model.objects.exclude(pk=value)
        if field.one_to_one:
            others = others.exclude(pk__in=type(row).objects.values(field.attname))
        return None if value and field.null else others.values_list("pk", flat=True)[0]
    by_type = {
        models.BooleanField: not value,
        models.IntegerField: 0 if value else 1,
        models.DateTimeField: datetime(2001, 2, 3, tzinfo=UTC),
        models.JSONField: {"other": 1},
        models.BinaryField: b"other",
    }
    usual = next((other for kind, other in by_type.items() if isinstance(field, kind)), "?")
    return OTHER_VALUES.get(f"{type(row).__name__}.{field.name}", usual)


def export_with_another_value(mc, row, field):
    with transaction.atomic():
        type(row).objects.filter(pk=row.pk).update(**{field.attname: other_value(row, field)})
        file = written(export_campaign, mc)
        transaction.set_rollback(True)
    return file


@pytest.mark.slow
@pytest.mark.both_databases
def test_every_column_changes_the_exported_file_or_is_left_out_on_purpose(table):
    seats.new_link(table.mc)
    seats.enter(table.mc, None, device=seats.Device("d" * 64), link=Link.objects.get())
    add_what_the_sample_lacks(dict.fromkeys(census(), 0))
    # Another one for a message to point at.
    Webhook.objects.create(campaign=MCFactory().campaign)
    file = written(export_campaign, table.mc)
    left_out = {}
    for model in apps.get_app_config("sheets").get_models():
        row = model.objects.first()
        assert row, f"This test needs a {model.__name__}"
        for field in model._meta.fields:
            if (
                field.name not in ("id", "campaign")
                and export_with_another_value(table.mc, row, field) == file
            ):
                left_out.setdefault(model.__name__, set()).add(field.name)
    assert left_out == {model: set(columns.split()) for model, columns in NOT_IN_THE_FORMAT.items()}


def test_a_change_to_a_model_changes_no_bound_or_default_of_format_1():
    released = json.loads(Path(__file__).with_name("bounds.json").read_text())
    assert {
        path: as_far_as(each, released[path]) for path, each in bounds().items() if path in released
    } == released


def test_starting_gear_has_the_fields_of_the_format():
    assert {field.name for field in fields(NewItem)} == set(schema.Gear.model_fields)


def long_journal(entries):
    data = sample()
    last = data["entries"][-1]
    data["entries"] += [last | {"number": number} for number in range(last["number"] + 1, entries + 1)]
    return data


def elsewhere(work):
    """On another connection, as another table's request would be."""
    results = []
    thread = threading.Thread(target=lambda: (results.append(work()), connection.close()))
    thread.start()
    thread.join()
    return results[0]


def earn_xp(pj):
    return changes.change(pj.seat, None, counter=Counter.of(pj, "xp"), delta=1)


@pytest.mark.django_db(transaction=True)
def test_other_tables_play_on_during_an_import_and_see_none_of_it_until_it_ends():
    pj = PJFactory()
    with opened(long_journal(1_200)) as document:
        progress = importing(document, None, None)
        shares = [next(progress)]
        entry = elsewhere(lambda: earn_xp(pj))
        assert elsewhere(Campaign.objects.count) == 1
        *more, mc = progress
    assert 0 < shares[0] < more[0] < 1
    assert mc.campaign.entry_set.count() == 1_200
    assert Entry.objects.get(pk=entry.pk).campaign == pj.campaign
    assert earn_xp(pj).number == 2


@pytest.mark.django_db(transaction=True)
def test_an_export_reads_one_moment_and_holds_up_no_write():
    pj = PJFactory()
    with snapshot():
        before = Card.objects.count()
        elsewhere(lambda: earn_xp(pj))
        assert Card.objects.count() == before
    assert Card.objects.count() == before + 1
