"""The campaign that a release's samples hold: the demo, and one of each thing that it lacks."""

import io
import json
from collections.abc import Callable
from pathlib import Path
from typing import IO

from PIL import Image

from rules.dice import parse_dice
from sheets.actions import (
    claims,
    discord,
    free_rolls,
    gifts,
    mc,
    pictures,
    portraits,
    rolls,
    scenes,
    seats,
    steps,
)
from sheets.actions.demo import create_demo
from sheets.archive.export import PACK_PARTS, export_campaign, export_pack, export_pj
from sheets.archive.markdown.export import export_carnet
from sheets.models import PJ, Boon, Campaign, Scene, Seat, Television, Webhook
from sheets.models.discord import Address
from sheets.models.facts import Request
from sheets.models.tokens import digest, new_token


def play(folder: str) -> None:
    """Store the campaign, and leave its archives and its secrets in `folder`."""
    cast = create_demo()
    host, player = cast[0][1], cast[1][1]
    # A demo would expire.
    Campaign.objects.update(demo=False)
    pj = PJ.objects.get(seat=player)
    _play_on(host, player, pj)
    _connect(host, player)

    exports: dict[str, Callable[[IO[bytes]], None]] = {
        "campaign.json": lambda out: export_campaign(host, out),
        "pj.json": lambda out: export_pj(host, pj.ref, out),
        "pack.json": lambda out: export_pack(host, out, PACK_PARTS),
        "carnet.zip": lambda out: export_carnet(host, out),
    }
    links = {name: f"/enter/{seats.new_link(seat)}" for name, seat in cast}
    host.campaign.refresh_from_db()
    for name, export in exports.items():
        with Path(folder, name).open("wb") as out:
            export(out)
    television = f"/watch/{Television.objects.get().token}"
    Path(folder, "secrets").write_text(json.dumps({"links": links, "television": television}))


def _play_on(host: Seat, player: Seat, pj: PJ) -> None:
    portrait = io.BytesIO()
    Image.new("RGB", (64, 64), "teal").save(portrait, "PNG")
    portrait.seek(0)
    portraits.set_portrait(player, None, pj=pj.ref, image=pictures.shrink(portrait))
    free_rolls.roll_freely(player, None, pj=pj.ref, formula=parse_dice("1d20"), text="la chance")
    rolls.roll(player, None, pj=pj.ref, move="lire-l-attitude", setup=rolls.Setup(), faces=[6, 5])
    steps.spend_garde(player, None, boon=Boon.objects.latest("ref").ref, question="truth")
    gifts.give_loot(host, None, line="30 écus, Boussole ×2", to=None)
    scenes.bring_on(host, None, scene=Scene.objects.filter(current=False).latest("ref").ref)
    mc.request(host, None, pjs=[pj.ref], move="advienne-que-pourra", asks=Request(attribute="CEL"))


def _connect(host: Seat, player: Seat) -> None:
    """A device, another that asks to come in, and a webhook that has stopped, so that nothing calls it."""
    seats.enter(player, None, device=seats.Device(digest(new_token())), link=None)
    invitation = host.campaign.invitation
    assert invitation
    claims.claim_seat(player, None, invitation=invitation, device=seats.Device(digest(new_token())))
    address = Address("123456789012345678", "made-up")
    discord.set_webhook(host, None, address=address, language="fr")
    discord.stop_webhook(host, None, address=address, reason=Webhook.State.GONE)
