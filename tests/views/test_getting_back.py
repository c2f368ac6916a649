"""« J’ai déjà une place », from the invitation to the seat."""

import re
from datetime import timedelta

import lxml.html
import pytest
from django.db.models import F
from django.test import Client

from sheets.actions import seating
from sheets.actions.campaigns import delete_campaign
from sheets.archive.export import export_campaign
from sheets.models import Campaign, Claim, Entry, Seat, SignIn
from tests.archive.files import bring, written
from tests.factories import MCFactory, SeatFactory
from tests.visitor import Visitor, text_of

pytestmark = pytest.mark.django_db


class Phone:
    """A device with no seat, which has opened the invitation."""

    def __init__(self, campaign):
        self.client = Client(headers={"User-Agent": "iPhone Safari"})
        self.invitation = f"/join/{Campaign.objects.get(pk=campaign.pk).invitation}"
        self.client.get(self.invitation)

    def send(self, **data):
        return self.client.post(self.invitation, data, follow=True)

    def ask(self, seat):
        """Gives the code that it shows."""
        return lxml.html.fromstring(self.send(seat=seat.ref).content).find_class("claim-code")[0].text

    def look(self):
        return self.client.get(f"{self.invitation}?wait=1", follow=True)

    def holds(self, seat):
        return self.client.get(f"/t/{seat.slug}/").status_code != 404


def last_claim():
    return Claim.objects.latest("pk").pk


def wait(minutes):
    Claim.objects.update(created_at=F("created_at") - timedelta(minutes=minutes))


def codes_in(response):
    return re.findall(r'class="claim-code">(\d+)<', text_of(response))


@pytest.fixture
def phone(demo):
    return Phone(demo.campaign)


def test_the_names_are_the_standing_players_and_looking_changes_nothing(demo, phone):
    Seat.objects.filter(pk=demo.ysee.pk).update(removed=True)
    entries = Entry.objects.count()
    page = lxml.html.fromstring(text_of(phone.client.get(phone.invitation, {"back": 1})))
    assert page.xpath("//button[@name='seat']/*[@class='name']/text()") == ["Maëlle", "Corvin", "Odo"]
    assert (Entry.objects.count(), Claim.objects.count()) == (entries, 0)


def test_only_the_mc_and_that_seat_are_sent_the_code(demo, phone):
    mc, odo, other = Visitor(demo.mc), Visitor(demo.odo), Visitor(demo.maelle)
    since = Campaign.objects.get().last_entry
    code = phone.ask(demo.odo)
    for each in (mc, odo):
        assert codes_in(each.updates(since)) == codes_in(each.get("seats")) == [code]
    assert "claim" not in text_of(other.updates(since))
    assert codes_in(other.get(follow=True)) == codes_in(other.get("part-claims")) == []


@pytest.mark.parametrize("who", ["mc", "odo"])
def test_the_device_that_asked_gets_in_once_it_is_let_in(demo, phone, who):
    answering, bystander = Visitor(getattr(demo, who)), Phone(demo.campaign)
    code = phone.ask(demo.odo)
    claim = last_claim()
    assert bystander.ask(demo.odo) != code
    assert not phone.holds(demo.odo)

    assert code not in codes_in(answering.tap("let-in", claim=claim))

    wait(60)
    assert phone.look().redirect_chain[0][0] == f"/t/{demo.odo.slug}/"
    assert phone.holds(demo.odo) and not bystander.holds(demo.odo)
    assert SignIn.objects.latest("pk").label == "iPhone · Safari"


def test_nobody_else_answers(demo, phone):
    phone.ask(demo.odo)
    for verb in ("let-in", "turn-away"):
        for seat in (demo.maelle, MCFactory()):
            assert Visitor(seat).tap(verb, claim=last_claim()).status_code == 404
        assert phone.client.post(f"/t/{demo.odo.slug}/{verb}", {"claim": last_claim()}).status_code == 404
    assert Claim.objects.get().waits and not phone.holds(demo.odo)


def test_an_mcs_seat_is_never_asked_for(demo, phone):
    for ref in (demo.mc.ref, demo.odo.pj.ref, "", "é"):
        assert "n’est plus dans la liste" in text_of(phone.send(seat=ref))
    assert not Claim.objects.exists()


ENDINGS = {
    "a été refusée": lambda demo: Visitor(demo.odo).tap("turn-away", claim=last_claim()),
    "a expiré": lambda demo: wait(10),
    "ne se reprend plus": lambda demo: seating.set_mc(demo.mc, None, seat=demo.odo.ref, is_mc=True),
    "Vois avec le MC": lambda demo: seating.remove_seat(demo.mc, None, seat=demo.odo.ref),
    "remplacée": lambda demo: seating.replace_invitation(demo.mc, None),
    "fermée": lambda demo: seating.close_invitation(demo.mc, None),
}


@pytest.mark.slow
@pytest.mark.parametrize("words", ENDINGS)
def test_a_request_that_has_ended_says_why_and_lets_nobody_in(demo, phone, words):
    mc, poll = Visitor(demo.mc), {"Tablee-Shown": phone.ask(demo.odo)}
    assert "Tablee-Outcome" not in phone.client.get(phone.invitation, headers=poll)
    ENDINGS[words](demo)
    assert "Tablee-Outcome" in phone.client.get(phone.invitation, headers=poll)
    assert codes_in(mc.get()) == []
    assert "personne n’est entré" in text_of(mc.tap("let-in", claim=last_claim()))
    assert words in text_of(phone.look())
    assert not phone.holds(demo.odo)


def test_a_device_has_one_request_which_it_may_repeat_change_or_withdraw(demo, phone):
    mc = Visitor(demo.mc)
    assert phone.ask(demo.odo) == phone.ask(demo.odo)
    code = phone.ask(demo.ysee)
    assert codes_in(mc.get()) == codes_in(phone.client.get(phone.invitation, follow=True)) == [code]
    phone.send(withdraw=1)
    assert codes_in(mc.get()) == []


def test_a_device_that_was_signed_out_does_not_come_back_on_its_old_request(demo, phone):
    mc = Visitor(demo.mc)
    phone.ask(demo.odo)
    mc.tap("let-in", claim=last_claim())
    mc.post(f"device-{SignIn.objects.latest('pk').pk}-out")
    mc.tap("let-in", claim=last_claim())
    assert "a pris fin" in text_of(phone.look())
    assert not phone.holds(demo.odo)


def test_a_device_asks_five_times_in_ten_minutes(demo, phone):
    for _ in range(5):
        phone.ask(demo.odo)
        phone.send(withdraw=1)
    wait(4)
    refused = phone.send(seat=demo.odo.ref)
    assert refused.status_code == 429 and "6 minutes" in text_of(refused)
    wait(6)
    assert phone.ask(demo.odo)


def test_three_wait_for_a_seat_and_a_new_invitation_clears_the_way(demo, phone):
    for _ in range(3):
        Phone(demo.campaign).ask(demo.odo)
    assert phone.send(seat=demo.odo.ref).status_code == 429
    assert phone.ask(demo.ysee)
    seating.replace_invitation(demo.mc, None)
    code = Phone(demo.campaign).ask(demo.odo)
    assert codes_in(Visitor(demo.mc).get()) == [code]


def ask_and_withdraw(campaign, seat, times):
    for _ in range(times):
        other = Phone(campaign)
        other.ask(seat)
        other.send(withdraw=1)


def test_a_seat_is_asked_for_ten_times_in_ten_minutes(demo, phone):
    ask_and_withdraw(demo.campaign, demo.odo, 10)
    wait(3)
    refused = phone.send(seat=demo.odo.ref)
    assert refused.status_code == 429 and "7 minutes" in text_of(refused)
    assert phone.ask(demo.ysee)
    wait(7)
    assert phone.ask(demo.odo)


def test_twelve_wait_at_a_table_until_one_is_answered(demo, phone):
    for seat in [demo.odo, demo.ysee, demo.maelle, demo.corvin] * 3:
        Phone(demo.campaign).ask(seat)
    fifth = SeatFactory(campaign=Campaign.objects.get())
    assert phone.send(seat=fifth.ref).status_code == 429
    Visitor(demo.mc).tap("turn-away", claim=last_claim())
    assert phone.ask(fifth)


@pytest.mark.slow
def test_a_table_is_asked_forty_times_in_ten_minutes(demo, phone):
    for seat in (demo.odo, demo.ysee, demo.maelle, demo.corvin):
        ask_and_withdraw(demo.campaign, seat, 10)
    fifth = SeatFactory(campaign=Campaign.objects.get())
    refused = phone.send(seat=fifth.ref)
    assert refused.status_code == 429 and "demande un lien personnel" in text_of(refused)
    wait(10)
    assert phone.ask(fifth)


def other_seat_links(response):
    return lxml.html.fromstring(response.content).xpath("//a[contains(., 'déjà une autre place')]/@href")


def test_a_device_that_took_a_second_seat_by_mistake_is_led_to_its_first(demo, phone):
    (names,) = other_seat_links(phone.send(name="Odo sur iPhone"))
    assert "Reprends ta place" in text_of(phone.client.get(names))
    phone.ask(demo.odo)
    Visitor(demo.mc).tap("let-in", claim=last_claim())
    assert phone.look().redirect_chain[0][0] == f"/t/{demo.odo.slug}/"


def test_a_seat_is_led_only_to_an_invitation_that_its_device_came_by(demo):
    odo, invitation = Visitor(demo.odo), Phone(demo.campaign).invitation
    assert other_seat_links(odo.get("seats")) == []
    assert odo.client.get(invitation).url == f"/t/{demo.odo.slug}/"
    assert other_seat_links(odo.get("seats")) == [f"{invitation}?back=1"]
    seating.replace_invitation(demo.mc, None)
    assert other_seat_links(odo.get("seats")) == []


def test_a_campaign_with_a_request_is_exported_without_it_and_deleted_with_it(demo, phone):
    phone.ask(demo.odo)
    bring(written(export_campaign, demo.mc))
    assert Claim.objects.count() == 1
    delete_campaign(demo.mc)
    assert not Claim.objects.exists()


def test_a_newcomer_is_offered_a_link_that_opens_their_seat_elsewhere(demo, phone):
    assert "Garder mon lien personnel" in text_of(phone.send(name="Zoé"))
    seat = Seat.objects.get(name="Zoé")
    link = re.search(r"/enter/[\w-]+", text_of(phone.client.post(f"/t/{seat.slug}/own-link")))[0]
    assert Client().post(link).url == f"/t/{seat.slug}/"
