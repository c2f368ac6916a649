"""What a result counts and what it does: the things are found here, and `clauses` says who gets them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from rules.character import ATTRIBUTES
from rules.dice import parse_dice
from rules.errors import RulesError
from rules.etats import read_etat
from rules.move_data import MAX_TEXT
from rules.moves import Effect, GearKind, Kind
from rules.reader.attributes import NEAREST
from rules.reader.clauses import Clause, clause
from rules.reader.evidence import Finding, Place, Whom, Why
from rules.reader.phrases import key, sentences

MAX_IN_A_SENTENCE = 8

_NUMBERS = "un une one l'une l'un a an,deux two,trois three,quatre four,cinq five,six,sept seven,huit eight"
_COUNTS = {
    word: count
    for count, words in enumerate(f"{_NUMBERS},neuf nine,dix ten".split(","), 1)
    for word in words.split()
}
_N = rf"(?P<n>\d{{1,4}}|{'|'.join(_COUNTS)})\b(?! ?d ?\d|-\d)"
_STRICT_N = _N.replace("|a|an|", "|")
_HARM = r"(?:degats?|dommages?|damage|harm)"
_UP_TO = r"(?:(?:jusqu'a|au plus|up to|seulement|only|just|alors|exactement|exactly|aussi|quand meme|any) )?"
_PICKS = [
    rf"\b(?:choisi[rst]|choisissez|choisissent|selectionnez?|chooses?|picks?)(?:[ -]en)? {_UP_TO}{_STRICT_N}"
    r"(?! (?:allie|cible|personne|ennemi|ally|target|enem))",
    rf"(?:^|\b(?:pren(?:ds|ez)(?:[ -]en)?|tu as|avez|obt\w+|droit a|you get|take|mais|but) )"
    rf"{_UP_TO}{_STRICT_N}(?: seule?)?"
    r"(?: ?[.,;:]|$| (?:options?|(?:au )?choix|parmi|of the(?:se| following))\b)",
]
_PICK_ALL = re.compile(
    r"\b(?:all (?:three|four|[34])|les (?:deux|trois|quatre|[2-4])|both)(?: ?[.:;,]|$| of| options| effe)"
)
_PICK_EITHER = re.compile(r"\b(?:l'une? ou l'autre|one or the other|de (?:ton|votre) choix) ?[.:]$")
_PICK_ANY = re.compile(r"\b(?:choisi[rs]|choisissez|choose|pick|au choix|(?:ton|votre) choix|your choice)\b")
MC_PICKS = re.compile(r"\b(?:m[cj]|gm|keeper|meneur|gardien) (?:\w{1,10} )?(?:choisi|choose|pick)")
OTHER_PICKS = re.compile(r"\b(?:choisit|choisissent|chooses|picks|(?:they|them|doit) (?:\w+ )?(?:cho|pick))")
_MAY = re.compile(r"\b(?:peux|pouvez|may|can|jusqu'a|up to)\b")
_ASKS = [
    r"\b(?:pose[zrs]?|ask|demandez?)(?:[ -](?:en|lui|leur|them|au m[cj]|a lae? m[cj]|the \w{2,6}"
    rf"|their player))? {_UP_TO}{_N}",
    rf"\b{_N} questions?\b",
]
_ASKED = re.compile(r"\b(?:te|vous) pose(?:nt|ra)?\b|\basks? you\b|\b(?:ne pose|cannot ask|can't ask)")
SPEND = re.compile(r"\b(?:depense[zrs]?|spend)\b")
_AID = re.compile(r"(?P<help>\+[1-3]) (?:ou|or) (?:un |a )?(?P<hinder>-[1-3])\b")
_OTHERS = re.compile(r"\b(?:ils?|elles?|iel|allies?|ally|they|them|he|she|cible|target|son|leur|their)\b")

_UNITS = {
    Kind.PV: r"pv|hp|points? de vie|hit points?",
    Kind.XP: r"xp|px|experience",
    Kind.DESTIN: r"destin",
    Kind.MUNITION: r"munitions?|ammo",
    Kind.CHARGE: r"charges?",
    Kind.FIABILITE: r"fiabilite",
    Kind.GARDE: r"hold|retenues?|(?<=\d )gardes?(?! \w)|(?<=de )garde",
    Kind.SUFFER: _HARM,
    Kind.ATTRIBUTE: "|".join(ATTRIBUTES).lower(),
}
_COUNTERS = "|".join(_UNITS[kind] for kind in (Kind.PV, Kind.XP, Kind.MUNITION, Kind.CHARGE, Kind.FIABILITE))
_DICE = r"\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,2}\b)?"
_HALVED = r"(?:divises par (?:deux|2)|reduits de moitie)"
_NAME = r"(?:[«“\"][^»”\"]{1,40}[»”\"]|[a-z][a-z·-]{2,30})"
_MODIFIER = rf" \(?[+-][1-9](?: (?:a |en )?(?:{_UNITS[Kind.ATTRIBUTE]})\b)?\)?(?! ?(?:forward|a |au |d\d))"
_UNTIL = r"(?: jusqu'a la fin de (?:la )?(?:session|seance)| until the end of the session)?"
_NEXT = r"(?:a|sur|pour|au|on|to) (?:[a-z]{2,5} )?(?:prochaine?|next)(?: (?:jet|action|move|roll))?"
_ARMOUR = re.compile(
    r"[ ,(]{1,2}(?:qui |en |that )?(?:ignor\w+|sans|malgre) (?:l'|ton |votre |your )?arm\w+\)?| \(?ap\b\)?"
)
# Each finds a thing. Its verb comes before the group `at`, or else before the match.
_THINGS = {
    "amount": rf"(?P<sign>[+-] ?)?(?:(?P<dice>{_DICE})|{_N})[ -](?:points? )?(?:de |d'|of |aux |en )?"
    rf"(?P<unit>{'|'.join(_UNITS.values())})\b",
    "counter": rf"(?P<unit>{_COUNTERS}) (?P<sign>[+-])(?P<n>\d{{1,2}})$",
    "held": rf"(?:garde[sz]?|retiens|retenez|holds?)(?: de)? ?:? ?(?P<at>){_STRICT_N}"
    r"(?=\W*$| ?[,.;:(]| (?:et|and|mais|but|ou|or|pour|sur|contre|over|on|to|against|anyway|quand|aussi|tout"
    r"|malgre|si|if|tant|while|as|too|en|in|instead|de plus|a la place)\b)",
    "xp": r"(?:marque[sz]?|coche[sz]?|gagne[sz]?|marks?) (?P<at>)(?:de l')?(?:xp|experience)\b",
    "ammo": r"(?P<at>)reduc\w{1,3} your ammo by (?:one|1)",
    "damage": rf"(?P<half>(?:la )?(?:moitie|half|demi)[ -](?:\w{{2,4}} ){{0,2}})?"
    rf"(?(half)|(?:tes|vos|your) ){_HARM}(?: ?(?P<extra>[+-] ?(?:{_DICE}|\d\b)))?(?P<halved> {_HALVED})?",
    "halved": rf"(?:(?:tes|vos|les) )?{_HARM} (?:sont )?{_HALVED}",
    "modifier": rf"(?P<by>[+-] ?\d{{1,2}}) ?(?:(?P<lasting>ongoing|continu)|forward|a suivre|{_NEXT})\b",
    "etat": rf"(?:l'etat|(?:la|the) condition|the (?=\S+ condition\b))\s?"
    rf"(?P<etat>{_NAME}(?:{_MODIFIER})?{_UNTIL})(?: condition)?",
    "being": r"(?:(?P<over>n'e(?:te)?s plus|are no longer)|es|etes|deviens|devenez|are|become) (?P<at>)"
    rf"(?P<etat>{_NAME}(?P<by>{_MODIFIER})?{_UNTIL})",
}
_PATTERNS = {thing: re.compile(rf"(?<![\w+-]){pattern}") for thing, pattern in _THINGS.items()}
_TAILS = {"damage": r" (?:a|aux?|contre|sur|to|against|as|normal\w+|habituels)\b(?! your?self)", "held": ".*"}
_TO_YOU = re.compile(r"\b(?:te |t'|\w+ (?:vous|you)\b|a toi|yourself)")
_MELEE = re.compile(
    r"\b(?:melee|corps[ -]a[ -]corps|au contact|mains? nues?|poings?|lames?|epees?"
    r"|hand[ -]to[ -]hand|close (?:combat|quarters)|fists?|blades?|swords?)\b"
)
_RANGED = re.compile(
    r"\b(?:a distance|tirs?|tire[sz]?(?! (?:parti|profit|t[ao]n?|votre)\b)|fleches?|arcs?"
    r"|armes? a feu|pistolets?|fusils?|munitions?"
    r"|at range|ranged|shoots?|shots?|arrows?|bows?|guns?|ammo)\b"
)


def _count(patterns: list[str], text: str) -> int | None:
    match = next(filter(None, (re.search(pattern, key(text)) for pattern in patterns)), None)
    return _number(match["n"]) if match else None


def _number(word: str) -> int:
    return int(word) if word.isdigit() else _COUNTS[word]


def picks(text: str, *, among: int) -> int | None:
    """How many options the player picks, if the text has them pick any."""
    if MC_PICKS.search(key(text)):
        return None
    if count := _count(_PICKS, text):
        return min(count, among)
    if _PICK_EITHER.search(key(text)):
        return 1
    return among if _PICK_ALL.search(key(text)) else None


def invites_a_choice(text: str) -> bool:
    return bool(_PICK_ANY.search(key(text))) and not MC_PICKS.search(key(text))


def optional(text: str) -> bool:
    """Whether the choice may be declined, as in « tu peux choisir »."""
    return any(_MAY.search(line) for line in sentences(key(text)) if _PICK_ANY.search(line))


def questions(text: str) -> int | None:
    return None if _ASKED.search(key(text)) else _count(_ASKS, text)


def garde(text: str) -> int | None:
    return next((effect.amount for effect in effects(text) if effect.kind is Kind.GARDE), None)


def aid(text: str) -> tuple[int, int] | None:
    """The two modifiers of « +1 ou −2 », which go to somebody else's roll."""
    match = _AID.search(key(text))
    return (int(match["help"]), int(match["hinder"])) if match and _OTHERS.search(key(text)) else None


def weapons(texts: Iterable[str], attributes: Sequence[str]) -> tuple[GearKind, ...]:
    """The weapons that suit a Move, by the first of its texts that says, or else by its attribute."""
    for line in map(key, texts):
        melee, ranged = _MELEE.search(line), _RANGED.search(line)
        if melee and ranged:
            return ()
        if melee or ranged:
            return (GearKind.MELEE,) if melee else (GearKind.FIREARM, GearKind.THROWN)
    return (GearKind.MELEE,) if [NEAREST.get(code, code) for code in attributes] == ["SOL"] else ()


def effects(text: str, *, with_damage: bool = False) -> list[Effect]:
    """The automatic ones. `with_damage` is for an option of a result that deals damage."""
    return [each.effect for each in find(text, with_damage=with_damage) if not each.reason]


def find(text: str, *, with_damage: bool = False) -> Iterator[Finding]:
    """Every effect that a text speaks of, with the reason why it is not automatic if it is not."""
    deals = with_damage
    position = 0
    for sentence in sentences(text[:MAX_TEXT]):
        above = key(text[max(position - 400, 0) : position].rpartition("\n")[2])
        position += len(sentence) + 1
        # A dash parts clauses, but its key would be a hyphen.
        line = key(re.sub(r"(?<=[^\d ])—|—(?=[^\d ])|(?<= )[-–—·](?= \D)", ";", sentence))
        found = [
            (m, thing)
            for thing, each in _PATTERNS.items()
            for m in islice(each.finditer(line), MAX_IN_A_SENTENCE)
        ]
        start = end = 0
        for match, thing in sorted(found, key=lambda pair: pair[0].start()):
            if match.start() < end or (thing == "modifier" and _AID.search(line)):
                continue
            # In « tu perds 1 PV et 1 Destin », both have the same verb.
            if (
                not (end and re.fullmatch(r",| (?:et|and|ou|or)", line[end : match.start() - 1]))
                or "at" in match.re.groupindex
            ):
                start = match.start("at" if "at" in match.re.groupindex else 0)
            end = match.end()
            pierces = _ARMOUR.match(line, end)
            said = clause(line, start, (pierces or match).end(), above=above, tail=_TAILS.get(thing, ""))
            with suppress(RulesError):
                for effect, why in _meant(thing, match, said, sentence):
                    if effect.kind in (Kind.EXTRA_DAMAGE, Kind.HALF_DAMAGE) and not deals:
                        why = why or Why.NO_DAMAGE
                    deals |= effect.kind is Kind.DAMAGE and not why
                    if not (effect.kind is Kind.DAMAGE and with_damage):
                        yield Finding(Place("result"), effect, sentence, said.whom, why and why.value)


def _meant(
    thing: str, match: re.Match[str], said: Clause, sentence: str
) -> Iterator[tuple[Effect, Why | None]]:
    def only(*senses: str) -> Why | None:
        return said.fault or (None if said.sense in senses else Why.NOT_PLAIN)

    if thing in ("amount", "counter"):
        yield from _amount(match, said, sentence)
    elif thing == "held":
        yield Effect(Kind.GARDE, _number(match["n"])), said.fault
    elif thing in ("xp", "ammo", "halved"):
        fixed = {
            "xp": Effect(Kind.XP, 1),
            "ammo": Effect(Kind.MUNITION, -1),
            "halved": Effect(Kind.HALF_DAMAGE),
        }
        yield fixed[thing], said.fault
    elif thing == "damage":
        if said.sense == "deal" or said.lead == "plus ":
            yield Effect(Kind.DAMAGE), only("deal")
        if match["half"] or match["halved"]:
            yield Effect(Kind.HALF_DAMAGE), only("deal", "")
        if match["extra"]:
            yield Effect(Kind.EXTRA_DAMAGE, formula=str(parse_dice(f"0{match['extra']}"))), only("deal", "")
    elif thing == "modifier":
        by, why = int(match["by"].replace(" ", "")), only("gain", "take", "have", "")
        if match["lasting"]:
            yield (
                Effect(Kind.GIVE_ETAT, etat=f"{'Bonus' if by > 0 else 'Malus'} {by:+}"),
                why or Why.QUALIFIED,
            )
        elif re.match(rf" (?:de|to)(?: \w+)? {_HARM}| {_HARM}", said.tail):
            return
        elif said.whom is Whom.OTHER:
            yield Effect(Kind.AID, by), why
        else:
            # The player ticks a bonus on a roll, and so judges its condition.
            waits = why in (Why.CONDITION, Why.QUALIFIED)
            yield Effect(Kind.BONUS if why else Kind.NEXT, by), None if waits else why
    else:
        written = sentence[match.start("etat") : match.end("etat")]
        name = " ".join(re.sub('[«»“”"]', "", written).split())
        lifts = said.sense in ("lose", "heal") or match.groupdict().get("over")
        why = only("gain", "take", "mark", "lose", "be")
        if thing == "being" and not match["by"]:
            if written[0].islower():
                return
            why = why or Why.NOT_PLAIN
        read_etat(name)
        yield Effect(Kind.LIFT_ETAT if lifts else Kind.GIVE_ETAT, etat=name[0].upper() + name[1:]), why


def _amount(match: re.Match[str], said: Clause, sentence: str) -> Iterator[tuple[Effect, Why | None]]:
    kind = next(
        kind for kind, unit in _UNITS.items() if re.compile(unit).fullmatch(match.string, *match.span("unit"))
    )
    written = sentence[match.start("unit") : match.end("unit")]
    dice = match.groupdict().get("dice")
    size = dice or str(_number(match["n"]))
    signed = (match["sign"] or "").strip()
    senses = {"lose": "-", "gain": "+", "heal": "+", "mark": "+" if kind is Kind.XP else "-"}
    sign = signed or senses.get(said.sense) or ("+" if said.sense == "take" and kind is not Kind.PV else "")
    why = said.fault or (None if sign else Why.NOT_PLAIN)
    if re.search("soign|gueri", said.lead):
        # In French, one heals somebody else.
        why = why or Why.NO_SUBJECT
    if kind is Kind.SUFFER:
        more = re.search(r"extra|additional|supplementaire|(?:en|de) plus", said.lead + said.tail)
        if said.sense in ("deal", "") and (signed or more):
            yield Effect(Kind.EXTRA_DAMAGE, formula=str(parse_dice(f"0{signed or '+'}{size}"))), said.fault
        elif said.sense == "heal":
            yield Effect(Kind.HEAL, formula=str(parse_dice(size))), why or Why.NO_SUBJECT
        elif said.sense != "deal" or _TO_YOU.search(said.lead + said.tail):
            pierces = bool(_ARMOUR.match(match.string, match.end()))
            why = said.fault or (None if said.sense == "take" else Why.NOT_PLAIN)
            yield Effect(kind, formula=str(parse_dice(size)), ignores_armour=pierces), why
    elif dice:
        if kind is Kind.PV:
            kind = Kind.HEAL if sign == "+" else Kind.SUFFER
            yield Effect(kind, formula=str(parse_dice(size)), ignores_armour=kind is Kind.SUFFER), why
    elif kind is Kind.ATTRIBUTE:
        if written.isupper() and said.sense in ("lose", "gain") and not signed:
            yield Effect(kind, int(sign + size), attribute=written), why
    elif (sign or match["n"].isdigit()) and not (kind is Kind.GARDE and sign == "-"):
        usual = "+" if kind in (Kind.XP, Kind.DESTIN, Kind.GARDE) else "-"
        yield Effect(kind, int((sign or usual) + size)), why
