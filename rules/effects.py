"""The table of effects: what each kind is called, what it needs, and what it counts."""

from dataclasses import dataclass

from rules.moves import Kind
from rules.text import Text


@dataclass(frozen=True, slots=True)
class EffectType:
    label: Text
    # The fields of `Effect` that it uses.
    fields: tuple[str, ...] = ("amount",)
    # Whether its amount counts things, from 1. Any other amount has a sign, and is never 0.
    counts: bool = False
    # The counter that its amount is added to: the PJ's, or that of an item that the roll names.
    counter: str = ""


# In the order in which the editor offers them.
EFFECTS = {
    Kind.DAMAGE: EffectType(Text("Inflige ses dommages", "Deals their damage"), ()),
    Kind.EXTRA_DAMAGE: EffectType(Text("Dommages en plus", "Extra damage"), ("formula",)),
    Kind.HALF_DAMAGE: EffectType(Text("Dommages divisés par deux", "Half damage"), ()),
    Kind.GARDE: EffectType(Text("Garde"), counts=True),
    Kind.QUESTIONS: EffectType(Text("Questions à poser", "Questions to ask"), counts=True),
    Kind.NEXT: EffectType(Text("Modificateur du prochain jet", "Modifier on the next roll")),
    Kind.BONUS: EffectType(Text("Bonus à cocher sur un jet", "Bonus to tick on a roll")),
    Kind.AID: EffectType(Text("Modificateur pour un autre PJ", "Modifier for another PJ")),
    Kind.PV: EffectType(Text("PV"), counter="pv"),
    Kind.SUFFER: EffectType(Text("Subit des dommages", "Suffers damage"), ("formula", "ignores_armour")),
    Kind.HEAL: EffectType(Text("Récupère des PV", "Recovers PV"), ("formula",)),
    Kind.GIVE_ETAT: EffectType(Text("Prend un état", "Gains an état"), ("etat",)),
    Kind.LIFT_ETAT: EffectType(Text("Perd un état", "Loses an état"), ("etat",)),
    Kind.XP: EffectType(Text("XP"), counter="xp"),
    Kind.DESTIN: EffectType(Text("Destin"), counter="destin"),
    Kind.ATTRIBUTE: EffectType(Text("Attribut", "Attribute"), ("attribute", "amount")),
    Kind.MUNITION: EffectType(Text("Munitions"), counter="munitions"),
    Kind.CHARGE: EffectType(Text("Charges"), counter="charges"),
    Kind.FIABILITE: EffectType(Text("Fiabilité"), counter="fiabilite"),
    Kind.ITEM: EffectType(Text("Ajoute un objet à la fiche", "Adds an item to the sheet"), ("marqueur",)),
    Kind.DEATH: EffectType(Text("Mort du PJ", "The PJ dies"), ()),
    Kind.END_SESSION: EffectType(Text("Termine la séance", "Ends the game session"), ()),
}
