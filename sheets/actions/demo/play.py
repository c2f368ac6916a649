"""The demo's first game session, and the start of its second."""

from django.utils.translation import gettext as _

from rules.dice import parse_dice
from rules.roll import Asked
from sheets.actions import (
    changes,
    dice,
    etats,
    gifts,
    harm,
    item_usage,
    mc,
    posts,
    prep,
    sessions,
    steps,
    texts,
)
from sheets.actions.demo.cast import BLANK, Player, card_of
from sheets.models import Adversary, Clock, Seat
from sheets.models.counters import Counter


def first_session(host: Seat, maelle: Player, corvin: Player, ysee: Player, odo: Player) -> None:
    asked = Asked("where", (_("le registre des quais"),))
    card = ysee.roll("enqueter", 2, 4, asked=asked, subject=_("Le capitaine du port"))
    steps.keep(ysee.seat, None, card=card)
    answer = _("Dans le coffre de la capitainerie, dont le second a la clé.")
    texts.edit_card(host, None, card=card, field="answer-0", value=answer, seen=BLANK)

    card = odo.roll("negocier", 1, 2)
    mc.answer(host, None, card=card, mc_move="threat", line=_("Le douanier sourit, et sonne la cloche."))

    card = corvin.roll("tirer", 1, 3, weapon=corvin.item)
    steps.spend_destin(corvin.seat, None, card=card, step=0, destin=1)
    fate = _("Un éclair illumine le quai au bon moment.")
    texts.edit_card(corvin.seat, None, card=card, field="fate", value=fate, seen=BLANK)
    steps.choose(corvin.seat, None, card=card, option="several-tries")
    corvin.roll_damage(card, 4)

    maelle.roll("en-imposer", 6, 4, attribute="SOL")
    whisper = _("Pendant que les autres regardent la brume, je relève le **sceau** des caisses.")
    card = card_of(posts.post(corvin.seat, None, text=whisper, pj=corvin.pj.ref, secret=True))
    posts.reply(host, None, card=card, text=_("Tu le connais : c’est celui de ton créancier."))
    mc.answer_all(host, None)
    gifts.give_loot(host, None, line=_("3 torches, 60 écus"))
    gifts.give(corvin.seat, None, pj=None, to=corvin.pj.ref, items={}, money=20)
    gifts.give(corvin.seat, None, pj=corvin.pj.ref, to=odo.pj.ref, items={}, money=5)
    ending = card_of(sessions.open_session_end(host, None))
    xp = {player.pj.ref: 2 for player in (maelle, corvin, ysee, odo)}
    sessions.confirm_session_end(host, None, card=ending, xp=xp)


def second_session(host: Seat, maelle: Player, corvin: Player, ysee: Player, odo: Player) -> None:
    docker, hound, _mate = Adversary.objects.filter(campaign=host.campaign_id)
    watch, _ship = Clock.objects.filter(campaign=host.campaign_id)
    portents = _(
        "Une fenêtre s’allume\nUn sifflet, au loin\nDes lanternes au bout du quai\n"
        "Les rues sont barrées\nLes arbalètes se lèvent\n« Au nom du guet ! »"
    )
    texts.edit_text(host, None, kind="clock", ref=watch.ref, field="portents", value=portents, seen=BLANK)
    opening = _(
        "Vous voilà à bord du navire sans pavillon, sous l’averse. En bas, sur le quai, le second "
        "serre le registre contre lui. Un docker lève les yeux, et siffle son molosse."
    )
    posts.post(host, None, text=opening)
    for row in (docker, hound, watch):
        prep.reveal(host, None, model=type(row), ref=row.ref, revealed=True)
    changes.change(host, None, counter=Counter.of(watch, "filled"), delta=2)

    card = ysee.roll("aider-ou-interferer", 5, 4, attribute="ESP", target=maelle.pj.ref)
    ysee.narrate(card, _("Je braque ma lanterne dans les yeux du docker."))
    steps.choose(ysee.seat, None, card=card, option="help")
    card = maelle.roll("sortir-la-lame", 2, 4, weapon=maelle.item)
    maelle.narrate(card, _("Je saute du bastingage, droit sur le docker."))
    maelle.roll_damage(card, 3)
    prep.hit(host, None, card=card, adversaries=[docker.ref])
    mc.answer(host, None, card=card, mc_move="damage", line=_("Son crochet te laboure l’épaule."))
    with dice.scripted([3]):
        harm.harm(maelle.seat, None, pjs=[maelle.pj.ref], formula=parse_dice("1d6"))

    card = odo.roll("en-imposer", 5, 3, attribute="TEM")
    odo.narrate(card, _("« Douane ! Rappelez ce chien ! » Je brandis une lettre, à l’envers."))
    steps.keep(odo.seat, None, card=card)
    etats.add_etat(ysee.seat, None, pj=ysee.pj.ref, line=_("Trempée"))
    item_usage.use_item(ysee.seat, None, item=ysee.pj.items.get(charges__isnull=False).ref)
    etats.add_etat(host, None, pj=corvin.pj.ref, line=_("Essoufflé −1 SOL"))

    # Left for the MC to answer.
    card = corvin.roll("advienne-que-pourra", 4, 2, attribute="CEL")
    chase = _(
        "Le second file vers l’entrepôt 7 avec le registre. "
        "Couvert par la brume d’Ysée, je le suis par les toits."
    )
    corvin.narrate(card, chase)
    steps.keep(corvin.seat, None, card=card)
