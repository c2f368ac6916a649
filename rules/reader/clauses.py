"""Whether a sentence plainly gives something to the roller.

One shape is accepted: a main clause made of « tu », « vous », "you" or nothing, then a verb, then the thing.
Whatever else the clause holds must be among the few words below that change nothing.
"""

import re
from dataclasses import dataclass

from rules.reader.evidence import Whom, Why

_SENSES = {
    "lose": "perd|depens|epuis|utilis|consomm|cout|retir|enlev|effac|los|spend|us|cost|clear|remov|reduc",
    "gain": "(?:re)?gagn|recuper|recouvr|obt(?:ien|en)|recoi|recev|benefici|(?:re)?gain|recover|get|earn",
    "mark": "marqu|coch|mark",
    "take": "subi|pren|encaiss|tak|suffer",
    "heal": "soign|gueri|heal",
    "deal": "inflig|fai|ajout|deal|inflict|do|add",
    "hold": "gard|ret(?:ien|en)|hold",
    "have": "a|avez|ont|ha[sv]",
    "be": "es|etes|dev(?:ien|en)|are|is|becom",
}
_STEMS = "|".join(f"(?P<{sense}>{stems})" for sense, stems in _SENSES.items())
_VERB = rf"\b(?P<verb>(?:{_STEMS})(?:e[szr]?|[nd]?ent|d?re|[ds]|ds|t|tes|r|sse(?:z|nt)|ant|ing)?)\b"
_IDLE = (
    r"(?:aussi|alors|egalement|quand meme|tout de meme|encore|ensuite|aussitot|immediatement|seulement|lui"
    r"|leur|de|une?|droit a|(?:un )?(?:bonus|malus) de|also|then|still|immediately|only|just|now|another|an?"
    r"|an? (?:additional|extra))"
)
_PLAIN_VERB = re.compile(rf"{_VERB}(?:-(?:lui|leur))?(?: {_IDLE}){{0,3}} ?:? ?$")
_ANY_VERB = re.compile(rf".*{_VERB}")
_SUBJECT = re.compile(rf"(?:{_IDLE} )?(?:(?P<you>tu|vous|you) )?(?:{_IDLE} ){{0,2}}")
_TAIL = re.compile(
    rf"(?: (?:{_IDLE}|(?:de|en) plus|supplementaires?|au passage|malgre tout|too|anyway|as well"
    r"|more|in the process|(?:en plus de|in addition to|dans l[ae']|from the)[\w' ]{1,60})){0,2}"
    r"[ .!…\"»”]*"
)
_BREAK = re.compile(r"(?:[,;:(] ?|\b(?:et|mais|puis|donc|and|but|so) )+")
_END = re.compile(r"[,;:()]| (?:et|mais|puis|donc|and|but|so)\b|$")
_LISTS = re.compile(r"\b(?:choisi|choose|pick)[^:;]{0,40}:")
_CHOICE = re.compile(rf"\b(?:ou|or|soit|either(?! way)|peu[xt]|pouvez|may|can|au choix)\b|{_LISTS.pattern}")
_OR = re.compile(r", (?:ou|or)\b")
_CONDITION = re.compile(
    r"\b(?:si|s'ils?|sinon|sauf|a moins|a condition|quand(?! meme)|lorsqu\w?|(?:tant|des) qu\w?|chaque|droit"
    r"|(?:une|prochaine|premiere) fois|if|unless|otherwise|when(?:ever)?|while|until|each|every|once|time you"
    r"|as long as|provided|should)\b"
)
_NEGATION = re.compile(r"\b(?:ne|sans|evite[sz]?|not|never|no|without|avoid|cannot)\b|\bn'|n't")
_YOURS = re.compile(
    r"(?:tu|vous|you|\w+ez|dis|decris|choisis|pose|gagne|marque|garde|retiens|inflige|perds|prends"
    r"|say|tell|describe|choose|pick|ask|take|mark|hold|deal|gain|lose)\b"
)
_LINK = r"idem|comme|(?:en|de) plus|dans (?:les deux|tous les) cas|as|also|either way|in addition"
_SOMEONE = (
    r"(?:ils?|elles?|on|ca|cela|tou[ts]|chacun|les?|la|une?|[ts](?:on|a|es)|votre|vos"
    r"|it|they|s?he|the|an?|your|their|every\w+)\b|[lc]'"
)
_MAIN = re.compile(rf"{_YOURS.pattern}|(?:{_LINK})\b|{_SOMEONE}")
_ABOUT_YOU = re.compile(r"\b(?:te |t'|(?:tu|vous|you) (?:\S+ ){0,3})$")
_PERSON = r"(?:ami|allie|compagnon|ennemi|adversaire|cible|friend|ally|enemy|foe|target)"
_OBJECT = re.compile(rf"\b(?:lui|leur|them|him|{_PERSON})\b")
_RECEIVER = re.compile(rf" (?:a|aux?|to) (?:\w+[ '])?{_PERSON}")
_LATER = re.compile(r"\b(?:prochaine?|lendemain|jour|soir|matin|next|day|morning|later|tard)\b")
_RELAYED = re.compile(
    r"\b(?:qui|que?|fai\w+|perm\w+|them|him|her|who|which|that|make|let|help|force|see|give)\b"
)
_SECOND_PERSON = re.compile(r"\w+ez|as|fais|\w+(?:[gr]nes|ges|res|ques)|perds|prends|subis|recois|\w+iens")
_NOT_FINITE = re.compile(r"(?!recover|suffer)\w+(?:er|dre|ir|ant|ing)")


@dataclass(frozen=True, slots=True)
class Clause:
    sense: str  # Its verb's, as a key of `_SENSES`.
    lead: str  # Its words before the thing.
    tail: str
    whom: Whom
    fault: Why | None


def clause(line: str, start: int, end: int, *, above: str = "", tail: str = "") -> Clause:
    """The clause around the thing at `start`.

    `above` is the paragraph up to this sentence, and `tail` a pattern for what else may follow the thing.
    """
    breaks = [
        each for each in _BREAK.finditer(line, 0, start) if not line.endswith("garde ", 0, each.start())
    ]
    opens = breaks[-1].end() if breaks else 0
    closes = next(_END.finditer(line, end)).start()
    lead, after = line[opens:start], line[end:closes]
    plain = _PLAIN_VERB.search(lead)
    verb = plain or _ANY_VERB.match(lead)
    sense = next((sense for sense in _SENSES if verb and verb[sense]), "")
    subject = lead[: verb.start("verb")] if verb else lead
    starts = [0, *(each.end() for each in breaks)]
    earlier = [(line[at : each.start()], each[0].strip()) for at, each in zip(starts, breaks, strict=False)]
    whom = _whom(subject, verb["verb"] if verb else "", [each for each in earlier if each[0]])
    if whom is Whom.ROLLER and sense != "deal" and (_OBJECT.search(lead) or _RECEIVER.match(after)):
        # « Tu lui retires 3 PV » is not the roller's loss.
        whom = Whom.OTHER
    # What comes after « mais » has no bearing on what came before.
    scope = line[:closes] + re.split(r";|\b(?:mais|but)\b", line[closes:])[0]
    colon = line.rfind(":", 0, opens)
    fronted = any(
        mark == "," and (_LATER.search(text) or (at > colon and not _MAIN.match(text)))
        for at, (text, mark) in zip(starts, earlier, strict=False)
    )
    follows = re.search(r"\b(?:alors|then)\b", scope) and (_CHOICE.search(above) or _CONDITION.search(above))
    faults = {
        Why.SOMEONE_ELSE: whom is Whom.OTHER,
        Why.DENIED: _NEGATION.search(lead),
        Why.CHOICE: _CHOICE.search(line, 0, closes) or _OR.match(line, closes) or _LISTS.search(above),
        Why.NO_SUBJECT: whom is Whom.UNSURE,
        Why.NOT_PLAIN: (verb and not plain) or not _SUBJECT.fullmatch(subject),
        Why.CONDITION: fronted or follows or _CONDITION.search(scope),
        Why.QUALIFIED: not (_TAIL.fullmatch(after) or (tail and re.match(tail, after))),
    }
    return Clause(sense, lead, after, whom, next((why for why, found in faults.items() if found), None))


def _whom(subject: str, verb: str, earlier: list[tuple[str, str]]) -> Whom:
    said = _SUBJECT.fullmatch(subject)
    if not said:
        if _ABOUT_YOU.search(subject[-80:]) and not _RELAYED.search(subject):
            return Whom.ROLLER
        return Whom.OTHER if verb and re.match(_SOMEONE, subject) else Whom.UNSURE
    if said["you"]:
        return Whom.UNSURE if said["you"] == "vous" and not verb.endswith(("ez", "tes")) else Whom.ROLLER
    if _NOT_FINITE.fullmatch(verb):
        return Whom.UNSURE
    if not earlier or _SECOND_PERSON.fullmatch(verb):
        return Whom.ROLLER
    # « Gagne » and "lose" are orders, unless they carry on with the subject of the clause before.
    before, mark = earlier[-1]
    yours = _YOURS.match(before) and not (_RELAYED.search(before) or _NEGATION.search(before))
    fresh = re.match(rf"(?:{_LINK})\b", before) or (mark == "," and not _MAIN.match(before))
    return Whom.ROLLER if yours or fresh or (verb and mark in ":;") else Whom.UNSURE
