"""Where the game is silent about a basic Move, Tablée's answer, by the Move's id."""

from django.utils.translation import gettext_lazy as _

RULINGS = {
    "sortir-la-lame": _(
        "Tablée n’applique jamais une riposte d’elle-même. Frapper plus fort ajoute 1d6, sauf règle maison."
    ),
    "tirer": _("Seule l’option des plusieurs essais coûte une munition."),
    "aider-ou-interferer": _(
        "SOL et CEL peuvent aussi aider. Tu choisis la cible et le signe ; le modificateur entre tout seul, "
        "une fois, dans son prochain jet. Un lien qui manque vaut un rappel, pas un refus."
    ),
    "reveler": _("Un seul +1 par jet réussi. Il attend que tu le coches sur un jet."),
    "enqueter": _("Un échec ne donne droit à aucune réponse. Les blancs peuvent rester vides."),
    "lire-l-attitude": _("La garde reste sur ta fiche jusqu’à ce que tu la dépenses ou l’écartes."),
    "acheter": _("RIC ne se dépense jamais. L’objet rejoint ta fiche, avec son défaut pour Marqueur."),
    "abuser-d-un-objet-nae": _(
        "Le test qui suit un échec reste dû jusqu’à ce que tu le lances ou que le MC t’en dispense. Le dé "
        "ne prend aucun modificateur et ne donne pas d’XP. C’est toi qui choisis la conséquence ; "
        "à Fiabilité 0, il ne reste que le Move du MC."
    ),
    "dernier-soupir": _(
        "Le jet prend ton DES d’avant la baisse. La mort attend d’être confirmée, pour que tu puisses "
        "dépenser du Destin. Si tu survis, tu restes à 0 PV."
    ),
    "fin-de-session": _(
        "Rien d’autre ne se recharge. Le jeu ne fixe aucun prix en XP : note un montant et son usage."
    ),
}
