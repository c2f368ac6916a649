"""Tables of two sizes, built through released routes only, so that any version can hold them.

In a test, `table = build(USUAL)` uses Django's client, and `visitors(table)` gives the MC's device, then the
players'. For a real server, pass `build` a function that opens an HTTP client on it.
"""

import io
import itertools
import json
import re
from dataclasses import dataclass, field

from django.test import Client


@dataclass(frozen=True)
class Size:
    pjs: int
    items_per_pj: int
    moves: int
    adversaries: int
    clocks: int
    notes: int
    facts: int
    damage_cards: int


USUAL = Size(pjs=5, items_per_pj=10, moves=20, adversaries=10, clocks=3, notes=20, facts=30, damage_cards=12)
# A campaign holds 3,000 items, so PJs and their items cannot both grow tenfold. A page shows only so many
# cards, so more damage cards would add nothing to it.
TEN_TIMES = Size(
    pjs=20, items_per_pj=100, moves=200, adversaries=100, clocks=30, notes=200, facts=300, damage_cards=12
)
SIZES = {"usual": USUAL, "ten_times": TEN_TIMES}

ATTRIBUTES = {"SOL": 1, "CEL": 2, "TEM": 0, "ESP": -1, "DES": 1, "RIC": 0}
ITEMS = (
    {"name": "Pistolet", "kind": "firearm", "marqueurs": "bruyant", "bonus": 1, "munitions": 6},
    {"name": "Rapière", "kind": "melee", "marqueurs": "précise"},
    {"name": "Mousquet", "kind": "firearm", "formula": "1d8", "munitions": 4},
    {"name": "Couteaux de lancer", "kind": "thrown", "munitions": 3},
    {"name": "Lanterne Nae", "kind": "nae", "marqueurs": "perce la brume", "fiabilite": 3},
    {"name": "Manteau de cuir", "kind": "thing"},
    {"name": "Crochets de serrurier", "kind": "thing"},
    {"name": "Lettres de recommandation", "kind": "thing", "quantity": 3},
    {"name": "Corde de chanvre", "kind": "thing"},
    {"name": "Longue-vue", "kind": "thing"},
)
MOVE = """Manœuvre {number} (CEL)
Quand tu tentes la manœuvre {number} sous les yeux de la garde, lance CEL.
Sur 10+, tu passes sans que personne ne te remarque.
Sur 7-9, tu passes, mais tu laisses quelque chose derrière toi.
"""
MOST_ADVERSARIES_AT_ONCE = 50


class Member:
    """A device at a seat. `ref`, `pj` and `items` are refs, and the first item is a loaded pistol."""

    def __init__(self, client, door, name, **options):
        self.client = client
        answer = client.post(door, data={"name": name}, **options)
        assert answer.status_code == 302, f"{door} was answered {answer.status_code}"
        self.slug = re.search(r"/t/([\w-]+)/", answer.headers["Location"])[1]
        self.ref, self.pj, self.items = None, None, []

    @property
    def screen(self):
        return f"pj-{self.pj}" if self.pj else "mc"

    def get(self, path=""):
        answer = self.client.get(f"/t/{self.slug}/{path}")
        assert answer.status_code == 200, f"{path} was answered {answer.status_code}"
        return (b"".join(answer) if getattr(answer, "streaming", False) else answer.content).decode()

    def post(self, path, **form):
        """Act, and give the ref of the card that it made or changed, or 0."""
        answer = self.client.post(f"/t/{self.slug}/{path}", data=form)
        done = answer.status_code == 302 or "Tablee-Done" in answer.headers
        assert done, f"{path} {form} was answered {answer.status_code}: {answer.content.decode()[-500:]}"
        return int(answer.headers.get("Tablee-Done", 0))

    def upload(self, archive):
        file = io.BytesIO(archive.encode())
        file.name = "pj.json"
        keyword = "data" if isinstance(self.client, Client) else "files"
        answer = self.client.post(f"/t/{self.slug}/import", **{keyword: {"file": file}})
        assert answer.status_code == 302, f"import was answered {answer.status_code}"


@dataclass
class SizedTable:
    """The lists hold refs, oldest first. The damage cards are the journal's latest, and have hit no one."""

    mc: Member
    players: list[Member] = field(default_factory=list)
    revealed: list[int] = field(default_factory=list)
    hidden: list[int] = field(default_factory=list)
    clocks: list[int] = field(default_factory=list)
    damage_cards: list[int] = field(default_factory=list)

    @property
    def members(self):
        return [self.mc, *self.players]

    def changes(self):
        """Four small changes, as `(member, path, form)`. Each can be made once."""
        player = self.players[0]
        return {
            "hit": (self.mc, f"card-{self.damage_cards[-1]}-hit", {"adversaries": self.revealed[0]}),
            "reveal": (self.mc, f"adversary-{self.hidden[0]}-reveal", {"on": 1}),
            "munition": (player, "change", {"counter": f"item:{player.items[0]}:munitions", "delta": -1}),
            "rename": (self.mc, f"seat-{player.ref}-rename", {"name": "Corentine"}),
        }


def build(size, new_client=Client):
    """Each member gets a `new_client()`. Ten times needs a raised `TABLEE_RATE_FACTOR`, as tests have."""
    table = SizedTable(Member(new_client(), "/new", "Les Brumes du port"))
    invitation = re.search(r"/join/[\w-]+", table.mc.get("invite"))[0]
    table.players = [Member(new_client(), invitation, f"Joueuse {n}") for n in range(1, size.pjs + 1)]
    _create_pjs(table, size)
    _prepare(table.mc, size)
    _read_refs(table)
    for adversary in table.revealed:
        table.mc.post(f"adversary-{adversary}-reveal", on=1)
    for clock in table.clocks[::2]:
        table.mc.post(f"clock-{clock}-reveal", on=1)
    _play(table, size)
    return table


def visitors(table):
    """A `Visitor` at each seat of a table built in the tests' database, the MC's first."""
    # Not at the top: the benchmark imports this module without setting Django up.
    from sheets.models import Seat
    from tests.visitor import Visitor

    return [Visitor(Seat.objects.get(slug=member.slug)) for member in table.members]


def _create_pjs(table, size):
    """The others import the first one's file, since adding each item would take far longer."""
    first, *others = table.players
    first.post("new-pj", name="PJ 1", role="Duelliste", **ATTRIBUTES)
    [pj] = json.loads(table.mc.get("export-campaign"))["pjs"]
    for item in itertools.islice(itertools.cycle(ITEMS), size.items_per_pj):
        first.post(f"pj-{pj['ref']}-item", **item)
    sheet = first.get(f"export-pj-{pj['ref']}")
    for number, player in enumerate(others, 2):
        player.upload(sheet.replace('"PJ 1"', f'"PJ {number}"'))


def _prepare(mc, size):
    pasted = "\n".join(MOVE.format(number=number) for number in range(1, size.moves + 1))
    mc.post("library-paste", pasted=pasted, save=1)
    lines = [f"Docker {number}, 12 PV, armure 1, 1d6" for number in range(1, size.adversaries + 1)]
    for first in range(0, len(lines), MOST_ADVERSARIES_AT_ONCE):
        mc.post("adversaries", lines="\n".join(lines[first : first + MOST_ADVERSARIES_AT_ONCE]))
    for number in range(1, size.clocks + 1):
        mc.post("clocks", name=f"La marée {number}", size=6)


def _play(table, size):
    mc, players = table.mc, itertools.cycle(table.players)
    for number in range(1, size.notes + 1):
        text = f"Note {number} : le douanier attend son dû avant la prochaine marée."
        mc.post("note", text=text, to="mc" if number % 2 else "table")
    for number in range(1, size.facts + 1):
        player = next(players)
        card = player.post(f"pj-{player.pj}-roll", move="negocier", **{"face-1": 6, "face-2": 5})
        mc.post("answer", card=card, line=f"Fait {number} : la capitainerie ferme les yeux sur le quai nord.")
        mc.post(f"card-{card}-pin", on=1)
    for player in itertools.islice(players, size.damage_cards):
        shot = {"move": "tirer", "weapon": player.items[0], "face-1": 5, "face-2": 4}
        card = player.post(f"pj-{player.pj}-roll", **shot)
        player.post(f"card-{card}-damage", **{"face-1": 4})
        table.damage_cards.append(card)


def _read_refs(table):
    """From the archive, whose names are more stable than any page's markup."""
    archive = json.loads(table.mc.get("export-campaign"))
    for member, seat in zip(table.members, archive["seats"], strict=True):
        member.ref = seat["ref"]
    for player, pj in zip(table.players, archive["pjs"], strict=True):
        player.pj = pj["ref"]
        player.items = [item["ref"] for item in archive["items"] if item["pj"] == player.pj]
    adversaries = [each["ref"] for each in archive["adversaries"]]
    table.revealed, table.hidden = adversaries[::2], adversaries[1::2]
    table.clocks = [each["ref"] for each in archive["clocks"]]
