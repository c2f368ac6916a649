"""The effects that a result states outright. What is hedged, or meant for another, is left as text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rules.dice import parse_dice
from rules.errors import RulesError
from rules.moves import Effect, GearKind, Kind
from rules.reader.attributes import NEAREST
from rules.reader.phrases import key, sentences

_COUNTS = {
    word: count
    for count, words in enumerate(
        [
            "1 un une one a an l'une l'un",
            "2 deux two both",
            "3 trois three",
            "4 quatre four",
            "5 cinq five",
            "6 six",
        ],
        1,
    )
    for word in words.split()
}
_N = rf"(?P<n>{'|'.join(_COUNTS)})\b(?! ?d ?\d|-\d)"
_STRICT_N = _N.replace("|a|an|", "|")
_HARM = r"(?:degats?|dommages?|damage|harm)"
_UP_TO = r"(?:(?:jusqu'a|au plus|up to|seulement|only|just|alors|exactement|exactly|aussi|quand meme) )?"

_PICK = re.compile(
    rf"\b(?:choisi[rst]|choisissez|choisissent|pren(?:ds|ez)|selectionnez?|chooses?"
    rf"|picks?)(?:[ -]en)? {_UP_TO}{_STRICT_N}"
    rf"(?! ?(?:{_HARM}|allie|cible|xp|px|pv))"
)
_PICK_ALL = re.compile(
    r"\b(?:all (?:three|four|[34])|les (?:deux|trois|quatre|[2-4])|both)(?: ?[.:;,]|$| of| options| effe)"
)
_PICK_ANY = re.compile(r"\b(?:choisi[rs]|choisissez|choose|pick|au choix|(?:ton|votre) choix|your choice)\b")
_MC_PICKS = re.compile(r"\b(?:m[cj]|gm|keeper|meneur|gardien) (?:\w{1,10} )?(?:choisi|choose|pick)")
_MAY = re.compile(r"\b(?:peux|pouvez|may|can|jusqu'a|up to)\b")
_ASK = re.compile(
    rf"\b(?:pose[zrs]?|ask|demandez?)(?:[ -](?:en|lui|leur|them|au m[cj]|a lae? m[cj]|the \w{{2,6}}"
    rf"|their player))? "
    rf"{_UP_TO}{_N}|\b{_N.replace('<n>', '<m>')} questions?\b"
)
_GARDE = re.compile(
    rf"\b(?:garde[sz]?|retiens|retenez|holds?|retenue)(?: de)? ?:? ?{_STRICT_N}(?! (?!point|garde|retenue"
    rf"|hold|et\b|and\b|mais"
    r"|but|pour|sur|contre|over|on\b|to\b|against|anyway|quand|aussi|tout|malgre|de garde|si\b|tant"
    r"|while|as\b|too)[a-z])"
    rf"|\b{_STRICT_N.replace('<n>', '<m>')}[ -](?:points? de garde|retenues?|hold|(?<=\d )gardes?(?! \w))\b"
)
SPEND = re.compile(r"\b(?:depense[zrs]?|spend)\b")
_HEDGED = re.compile(
    r"\b(?:si|s'il|if|unless|sauf|peux|peut|pouvez|may|can|ou|or|ne|not|no|sans|chaque|each)\b|n'"
)
_OTHERS = re.compile(
    r"\b(?:ils?|elles?|iel|allies?|ally|they|them|he|she|cible|target|personne|son|leur|their)\b"
)
_DAMAGE = re.compile(
    rf"\b(?:inflige[sz]?|fais|faites|deals?|inflicts?|do) (?:(?:lui|leur|alors) )?(?:tes|vos|your) {_HARM}"
)
_DICE = r"(?P<sign>[+-]) ?(?P<dice>\d{1,2} ?d ?\d{1,3}|\d)\b"
_EXTRA = [re.compile(rf"{_DICE} ?(?:de |aux )?{_HARM}"), re.compile(rf"{_HARM} ?{_DICE}")]
_HALF = re.compile(
    rf"(?:moitie|half|demi)[ -](?:\w{{2,4}} ){{0,2}}{_HARM}|{_HARM} (?:\w{{1,8}} ){{1,3}}(?:deux|2|moitie)\b"
)
_LOSE = r"(?:perd(?:s|ez|re)|depense[sz]?|epuise[sz]?|utilise[sz]?|consomme[sz]?|coute|lose|spend|use|mark)"
_GAIN = r"(?:gagne[sz]?|regagne[sz]?|recupere[sz]?|marque[sz]?|coche[sz]?|gain|regain|recover|heal|mark)"
_UNITS = {
    Kind.MUNITION: r"munitions?|ammo",
    Kind.XP: r"xp|px|experience",
    Kind.PV: r"pv|hp|points? de vie|hit points?",
    Kind.DESTIN: r"destin",
}
_COUNTERS = [
    (kind, sign, re.compile(rf"\b{verb} (?:{_N} )?(?:points? d[e'] ?)?(?:{unit})\b"))
    for kind, unit in _UNITS.items()
    for sign, verb in ((-1, _LOSE), (1, _GAIN))
    if (kind, sign) not in ((Kind.XP, -1), (Kind.MUNITION, 1))
]
_NEXT = (
    r"(?:forward|a suivre"
    r"|(?:a|sur|pour|au|on|to) (?:[a-z]{2,5} )?(?:prochaine?|next) (?!jet de d[eo][gm]|damage))"
)
_BONUS = re.compile(rf"(?<![\w+-])(?P<amount>[+-] ?[1-3]) ?{_NEXT}")
_ANY_ROLL = re.compile(r"(?:jet|lancer|action|move|roll)?\W*")
_YOU_GET = re.compile(
    r"^$|(?:^|\b(?:et|and) )(?:(?:tu|vous|you) )?"
    r"(?:as|avez|gagne[sz]|prends|prenez|subis|subissez|take|get|gain) $"
)
_THEY_GET = re.compile(r"\b(?:(?<!droit )a|ont|subit|subissent|recoit|prend|takes|gets|gains|suffers|has) $")
_WHEN = re.compile(r"\b(?:quand|lorsque?|tant que|contre|when|whenever|while|against)\b")
_AID = re.compile(r"(?P<help>\+[1-3]) (?:ou|or) (?:un |a )?(?P<hinder>-[1-3])\b")
_MELEE = re.compile(
    r"\b(?:melee|corps[ -]a[ -]corps|au contact|mains? nues?|poings?|lames?|epees?"
    r"|hand[ -]to[ -]hand|close (?:combat|quarters)|fists?|blades?|swords?)\b"
)
_RANGED = re.compile(
    r"\b(?:a distance|tirs?|tire[sz]?(?! (?:parti|profit|t[ao]n?|votre)\b)|fleches?|arcs?"
    r"|armes? a feu|pistolets?|fusils?|munitions?"
    r"|at range|ranged|shoots?|shots?|arrows?|bows?|guns?|ammo)\b"
)


def _count(match: re.Match[str]) -> int:
    return _COUNTS[match["n"] or match.groupdict().get("m") or "1"]


def picks(text: str, *, among: int) -> int | None:
    """How many options the player picks, if the text has them pick any."""
    line = key(text)
    if _MC_PICKS.search(line):
        return None
    if match := _PICK.search(line):
        return min(_count(match), among)
    return among if _PICK_ALL.search(line) else None


def invites_a_choice(text: str) -> bool:
    line = key(text)
    return bool(_PICK_ANY.search(line)) and not _MC_PICKS.search(line)


def optional(text: str) -> bool:
    """Whether the choice may be declined, as in « tu peux choisir »."""
    lines = (key(sentence) for sentence in sentences(text))
    return any(_MAY.search(line) for line in lines if _PICK_ANY.search(line))


def questions(text: str) -> int | None:
    match = _ASK.search(key(text))
    return _count(match) if match else None


def garde(text: str) -> int | None:
    for sentence in sentences(text):
        line = key(sentence)
        if (match := _GARDE.search(line)) and not SPEND.search(
            line, max(match.start() - 12, 0), match.start()
        ):
            before = line[max(match.start() - 16, 0) : match.start()]
            if not re.search(r"\b(?:m[cj]|gm|keeper|ils?|elles?|they) $", before):
                return _count(match)
    return None


def aid(text: str) -> tuple[int, int] | None:
    """The two modifiers of « +1 ou −2 », which go to somebody else's roll."""
    line = key(text)
    match = _AID.search(line)
    return (int(match["help"]), int(match["hinder"])) if match and _OTHERS.search(line) else None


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
    """`with_damage` is for an option of a result that deals damage, which the option may then alter."""
    found: dict[Kind, Effect] = {}
    for sentence in sentences(text):
        for effect in _stated(key(sentence), with_damage=with_damage):
            found.setdefault(effect.kind, effect)
    return list(found.values())


def _stated(line: str, *, with_damage: bool) -> Iterator[Effect]:
    hedge = _HEDGED.search(line)
    other = _OTHERS.search(line)

    def firm(match: re.Match[str] | None) -> bool:
        return match is not None and not any(word and word.start() < match.start() for word in (hedge, other))

    deals = firm(_DAMAGE.search(line))
    if deals:
        yield Effect(Kind.DAMAGE)
    if (deals and not hedge) or with_damage:
        yield from _altered_damage(line)
    for kind, sign, pattern in _COUNTERS:
        if (match := pattern.search(line)) and firm(match) and not hedge and (match["n"] or kind is Kind.XP):
            yield Effect(kind, sign * _count(match))
    if re.search(r"reduc\w{1,3} your ammo by (?:one|1)|-1 munition", line):
        yield Effect(Kind.MUNITION, -1)
    if (match := _BONUS.search(line)) and not _AID.search(line):
        yield from _modifier(line, match, hedged=bool(hedge))


def _modifier(line: str, match: re.Match[str], *, hedged: bool) -> Iterator[Effect]:
    near = max(match.start() - 30, 0)
    if _OTHERS.search(line, near, match.end()) or _THEY_GET.search(line, near, match.start()):
        return
    # A player cannot remove what enters a roll by itself. In any doubt, a modifier waits to be ticked.
    outright = (
        not hedged
        and not _WHEN.search(line)
        and _YOU_GET.search(line, near, match.start())
        and _ANY_ROLL.fullmatch(line, match.end())
    )
    yield Effect(Kind.NEXT if outright else Kind.BONUS, int(match["amount"].replace(" ", "")))


def _altered_damage(line: str) -> Iterator[Effect]:
    if _HALF.search(line):
        yield Effect(Kind.HALF_DAMAGE)
    if match := next(filter(None, (pattern.search(line) for pattern in _EXTRA)), None):
        try:
            yield Effect(Kind.EXTRA_DAMAGE, formula=str(parse_dice(f"0{match['sign']}{match['dice']}")))
        except RulesError:
            return
