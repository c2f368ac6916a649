"""Campaigns to measure on, made and played through the real actions."""

import copy
import itertools

from django.db import connection, transaction

from rules.adversaries import AdversaryLine
from rules.moves import GearKind
from sheets.actions import dice, gear, mc, pjs, prep, rolls, seats, steps
from sheets.actions.gear import NewItem
from sheets.models import PJ, Adversary, Campaign, Card, CardKind, Entry, Item, Seat
from sheets.models.facts import Request
from sheets.models.tokens import new_slug, new_token

ATTRIBUTES = {"SOL": 1, "CEL": 2, "TEM": 0, "ESP": -1, "DES": 1, "RIC": 0}
GEAR = (
    NewItem(name="Rapière", kind=GearKind.MELEE),
    NewItem(name="Pistolet", kind=GearKind.FIREARM, bonus=1, munitions=3),
)


@transaction.atomic
def new_table(players=5):
    """The MC's seat, then the players'. Each has a `pj` with two weapons, and faces two adversaries."""
    host = seats.create_campaign(name="Les Brumes du port", device=None)
    table = [host]
    for number in range(1, players + 1):
        seat = seats.join(invitation=host.campaign.invitation, name=f"Joueuse {number}", device=None)
        pjs.create_pj(seat, None, name=f"PJ {number}", attributes=ATTRIBUTES, role="Duelliste")
        seat.pj = seat.pjs.get()
        for item in GEAR:
            gear.add_item(seat, None, pj=seat.pj.ref, item=item)
        table.append(seat)
    lines = [AdversaryLine("Docker", 9, 1, "1d6"), AdversaryLine("Molosse", 6, 0, "1d6")]
    prep.add_adversaries(host, None, lines=lines)
    for each in Adversary.objects.filter(campaign=host.campaign_id):
        prep.reveal(host, None, model=Adversary, ref=each.ref, revealed=True)
    return table


@transaction.atomic
def new_tables(count):
    """Copies of one `new_table`, since playing each takes far longer."""
    original = Campaign.objects.get(pk=new_table()[0].campaign_id)
    rows = {
        model: list(model.objects.filter(campaign=original))
        for model in (Seat, PJ, Item, Adversary, Card, Entry)
    }
    tables = []
    for _ in range(count):
        campaign = _copy(original, slug=new_slug(), invitation=new_token())
        campaign.save()
        twins = {(Campaign, original.pk): campaign}
        for model, olds in rows.items():
            news = [_copy(old, slug=new_slug()) if model is Seat else _copy(old) for old in olds]
            for new, link in itertools.product(news, (f for f in model._meta.fields if f.is_relation)):
                if pk := getattr(new, link.attname):
                    setattr(new, link.name, twins[link.related_model, pk])
            model.objects.bulk_create(news)
            twins |= {(model, old.pk): new for old, new in zip(olds, news, strict=True)}
        for pj in (twins[PJ, old.pk] for old in rows[PJ]):
            pj.seat.pj = pj
        tables.append([twins[Seat, old.pk] for old in rows[Seat]])
    return tables


def last_entry(seat):
    return Campaign.objects.get(pk=seat.campaign_id).last_entry


def roll(seat, *faces, move="advienne-que-pourra", secret=False, **setup):
    with dice.scripted(faces):
        setting = rolls.Setup(**(setup or {"attribute": "TEM"}))
        return rolls.roll(seat, None, pj=seat.pj.ref, move=move, setup=setting, secret=secret).card


@transaction.atomic
def play_until(table, entries):
    """Rolls of every band. The MC prompts one in three, answers one in two, and leaves others waiting."""
    host, *players = table
    faces = itertools.cycle([(1, 2), (4, 4), (6, 5), (3, 3), (5, 4), (6, 6), (2, 5)])
    for turn, seat in enumerate(itertools.cycle(players)):
        if last_entry(host) >= entries:
            return
        if turn % 3 == 0:
            mc.request(host, None, pjs=[seat.pj.ref], asks=Request())
        card = roll(seat, *next(faces))
        if card.open:
            steps.keep(seat, None, card=card.ref)
        if turn % 2:
            mc.answer(host, None, card=card.ref, mc_move="threat", line="La cloche du port sonne.")


@transaction.atomic
def repeat_history(seat, entries, per_session=200):
    """Lengthen the journal to about `entries` with copies of its play, since playing them takes minutes.

    The copies move no counter. A new game session starts every `per_session` entries.
    """
    campaign = Campaign.objects.get(pk=seat.campaign_id)
    play = Entry.objects.filter(campaign=campaign, card__kind__in=[CardKind.ROLL, CardKind.REQUEST])
    played = list(play.select_related("card"))
    cards, journal, copies = [], [], {}
    for old in itertools.islice(itertools.cycle(played), entries - campaign.last_entry):
        campaign.last_entry += 1
        campaign.session += campaign.last_entry % per_session == 0
        if old.number == old.card.number:
            campaign.last_ref += 1
            card = copies[old.card_id] = _copy(
                old.card, ref=campaign.last_ref, number=campaign.last_entry, session=campaign.session
            )
            cards.append(card)
        copies[old.card_id].version = campaign.last_entry
        entry = _copy(old, number=campaign.last_entry, key=f"copy-{campaign.last_entry}")
        journal.append((entry, copies[old.card_id]))
    Card.objects.bulk_create(cards, batch_size=1000)
    for entry, card in journal:
        entry.card = card
    Entry.objects.bulk_create((entry for entry, _ in journal), batch_size=1000)
    campaign.save()
    if connection.vendor == "postgresql":
        # Autovacuum would have done this long before a real journal grew so long.
        connection.cursor().execute("ANALYZE")


def _copy(row, **changes):
    twin = copy.copy(row)
    vars(twin).update(id=None, **changes)
    return twin
