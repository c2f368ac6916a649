from sheets.models.campaign import Campaign, Row
from sheets.models.card import Audience, Card, Entry
from sheets.models.carnet import Page, PageKind, Picture, Theory
from sheets.models.chapter import Chapter
from sheets.models.claim import Claim
from sheets.models.discord import DiscordMessage, Webhook
from sheets.models.etats import Etat
from sheets.models.facts import CardKind
from sheets.models.library import Archetype, CampaignMove, Marqueur, MoveRevision
from sheets.models.pj import PJ, Boon, BoonKind, Item, Portrait
from sheets.models.prep import Adversary, Clock
from sheets.models.scenes import Scene, SceneLoot, ScenePage
from sheets.models.seat import Link, Seat, SignIn
from sheets.models.television import Television
