"""What a reading rests on, for the MC to check: its sentences, its effects and its doubts."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum

from rules.moves import Effect, Move, Outcome
from rules.text import Text


@dataclass(frozen=True, slots=True)
class Place:
    part: str  # "name", "roll", "result" or "advice".
    band: str = ""  # A key of `Move.outcomes`.
    option: str = ""  # The id of one of that result's options.


class Whom(StrEnum):
    ROLLER = "roller"
    OTHER = "other"
    UNSURE = "unsure"


class Why(Enum):
    """Why an effect is only offered, or what else is unsure."""

    SOMEONE_ELSE = Text("La phrase parle de quelqu’un d’autre.", "The sentence is about someone else.")
    NO_SUBJECT = Text("La phrase ne dit pas clairement qui.", "The sentence does not plainly say who.")
    DENIED = Text("La phrase est négative.", "The sentence is negative.")
    CHOICE = Text("La phrase laisse un choix.", "The sentence leaves a choice.")
    CONDITION = Text("La phrase pose une condition.", "The sentence sets a condition.")
    NOT_PLAIN = Text("La phrase ne l’affirme pas simplement.", "The sentence does not state it plainly.")
    QUALIFIED = Text("La suite de la phrase peut le limiter.", "The rest of the sentence may limit it.")
    NO_DAMAGE = Text("Ce résultat n’inflige pas de dommages.", "This result deals no damage.")
    TWICE = Text("Ce résultat a un autre effet du même genre.", "This result has another effect of the kind.")
    ELSEWHERE = Text("C’est dit en dehors des résultats.", "It is said outside the results.")
    TOO_LARGE = Text("Ce nombre dépasse les limites d’un effet.", "This number is past an effect’s limits.")
    UNTITLED = Text("Sans titre : son nom vient de son texte.", "No title: it is named after its text.")
    MAYBE_NO_TITLE = Text("Ce titre n’est peut-être pas celui d’un Move.", "This may not be a Move’s title.")
    MAYBE_A_TITLE = Text("Un autre Move commence peut-être ici.", "Another Move may start here.")
    NO_ATTRIBUTE = Text("Je ne trouve pas l’attribut à lancer.", "I cannot find the attribute to roll.")
    OTHER_ROLL = Text("Ce jet n’est pas repris dans le Move.", "This roll is not part of the Move.")
    STRAY_RESULT = Text(
        "Ce passage nomme un résultat, mais reste du texte.", "This names a result, but stays text."
    )
    ODD_RESULT = Text(
        "Ce résultat est répété, ou loin des autres.", "This result is repeated, or stands apart."
    )
    RUNS_ON = Text("La fin vaut peut-être pour tout le Move.", "The end may apply to the whole Move.")
    INHERITS = Text("Il reprend les effets de l’autre réussite.", "It takes the other success’s effects.")
    LIST_EDGES = Text(
        "Cette liste est sans puces : vérifie ses lignes.", "This list has no bullets: check its lines."
    )
    LIST_UNUSED = Text("Cette liste reste du texte.", "This list stays text.")
    NO_LIST = Text(
        "Je ne trouve pas assez d’options pour ce choix.", "I cannot find enough options for this choice."
    )
    NO_COUNT = Text("Vérifie qui choisit, et combien d’options.", "Check who picks, and how many options.")

    def at(self, part: str, sentence: str = "", band: str = "") -> "Doubt":
        return Doubt(Place(part, band), self.value, sentence)


@dataclass(frozen=True, slots=True)
class Finding:
    """An effect that a sentence speaks of. With a `reason`, it is only offered, and is not in the Move."""

    place: Place
    effect: Effect
    sentence: str
    whom: Whom = Whom.ROLLER
    reason: Text | None = None


@dataclass(frozen=True, slots=True)
class Doubt:
    place: Place
    reason: Text
    sentence: str = ""


def accept(move: Move, offer: Finding) -> Move:
    """The Move with an offered effect in its place. Accepting it twice counts once."""

    def with_it(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return effects if offer.effect in effects else (*effects, offer.effect)

    outcome = move.outcomes.get(offer.place.band, Outcome())
    options = tuple(
        replace(each, effects=with_it(each.effects)) if each.id == offer.place.option else each
        for each in outcome.options
    )
    effects = outcome.effects if offer.place.option else with_it(outcome.effects)
    outcome = replace(outcome, effects=effects, options=options)
    return replace(move, outcomes=move.outcomes | {offer.place.band: outcome})
