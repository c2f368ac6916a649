"""Rows made directly, with no journal entry. Give a row its parent, and it finds its campaign."""

import factory
from django.db.models import F
from factory.django import DjangoModelFactory

from rules.moves import GearKind
from sheets.models import PJ, Adversary, Archetype, Campaign, Clock, Item, Marqueur, Seat, SignIn
from sheets.models.tokens import digest, new_token


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = Campaign

    name = "Les Brumes du port"


class RowFactory(DjangoModelFactory):
    class Meta:
        abstract = True

    campaign = factory.SubFactory(CampaignFactory)

    @classmethod
    def _generate(cls, strategy, params):
        if parent := params.get("pj") or params.get("seat"):
            params = {"campaign": parent.campaign, **params}
        return super()._generate(strategy, params)

    @classmethod
    def _create(cls, model_class, *args, campaign, **kwargs):
        # Counted in the database, since an action may have added rows since `campaign` was loaded.
        Campaign.objects.filter(pk=campaign.pk).update(last_ref=F("last_ref") + 1)
        campaign.refresh_from_db(fields=["last_ref"])
        return super()._create(model_class, *args, campaign=campaign, ref=campaign.last_ref, **kwargs)


class SeatFactory(RowFactory):
    class Meta:
        model = Seat

    name = factory.Sequence(lambda n: f"Joueuse {n}")


class MCFactory(SeatFactory):
    name = "MC"
    is_mc = True


class PJFactory(RowFactory):
    """Every attribute is 0 but DES, so that a total is its dice. `seat=None` puts it in reserve."""

    class Meta:
        model = PJ

    seat = factory.SubFactory(SeatFactory, campaign=factory.SelfAttribute("..campaign"))
    name = factory.Sequence(lambda n: f"PJ {n}")
    des = 1


class ItemFactory(RowFactory):
    class Meta:
        model = Item

    class Params:
        rapier = factory.Trait(name="Rapière", kind=GearKind.MELEE.value)
        pistol = factory.Trait(name="Pistolet", kind=GearKind.FIREARM.value, bonus=1, munitions=2)
        lantern = factory.Trait(name="Lanterne", kind=GearKind.NAE.value, fiabilite=4)

    pj = factory.SubFactory(PJFactory, campaign=factory.SelfAttribute("..campaign"))
    name = "Corde"
    kind = GearKind.THING.value


class AdversaryFactory(RowFactory):
    class Meta:
        model = Adversary

    name = "Garde"
    pv = 8
    pv_max = factory.SelfAttribute("pv")


class ClockFactory(RowFactory):
    class Meta:
        model = Clock

    name = "La marée"


class ArchetypeFactory(RowFactory):
    class Meta:
        model = Archetype

    kind = "role"
    name = "Duelliste"


class MarqueurFactory(RowFactory):
    class Meta:
        model = Marqueur

    name = "bruyant"


class SignInFactory(DjangoModelFactory):
    class Meta:
        model = SignIn

    seat = factory.SubFactory(SeatFactory)
    device = factory.LazyFunction(lambda: digest(new_token()))
