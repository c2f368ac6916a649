"""The Move editor: a tree of small forms, filled from a Move and read back into one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from rules.bands import Band
from rules.character import ATTRIBUTES
from rules.effects import EFFECTS
from rules.move_data import MAX_LIST, MAX_NAME, MAX_TEXT
from rules.moves import (
    NO_ROLL,
    OUTCOME_KEYS,
    WEAPON_KINDS,
    Dice,
    Effect,
    GearKind,
    Kind,
    Move,
    Option,
    Outcome,
    Question,
)
from rules.text import Text
from sheets.forms.fields import Flag, Form, Number, Prose, ShortText
from sheets.forms.library.effects import EffectForm
from sheets.forms.library.filling import BANDS, data_of, game_wordings, values_of
from sheets.forms.library.rows import keys
from sheets.models.pj import GEAR_LABELS

ICONS = {
    "sparkles": gettext_lazy("Étincelles"),
    "swords": gettext_lazy("Épées"),
    "crosshair": gettext_lazy("Viseur"),
    "shield": gettext_lazy("Bouclier"),
    "wind": gettext_lazy("Vent"),
    "flame": gettext_lazy("Flamme"),
    "zap": gettext_lazy("Éclair"),
    "heart": gettext_lazy("Cœur"),
    "handshake": gettext_lazy("Poignée de main"),
    "scale": gettext_lazy("Balance"),
    "crown": gettext_lazy("Couronne"),
    "drama": gettext_lazy("Masques"),
    "brain": gettext_lazy("Cerveau"),
    "eye": gettext_lazy("Œil"),
    "search": gettext_lazy("Loupe"),
    "scroll-text": gettext_lazy("Parchemin"),
    "coins": gettext_lazy("Pièces"),
    "moon": gettext_lazy("Lune"),
    "skull": gettext_lazy("Crâne"),
}
_DICE = {
    Dice.TWO_D6: gettext_lazy("2d6"),
    Dice.NAE: gettext_lazy("Dé Nae"),
    Dice.NONE: gettext_lazy("Sans jet"),
}
_WORDS = (
    "text",
    "trigger",
    "advice",
    "subject",
    *(f"{kind}_{c}" for kind in ("approach", "risk") for c in ATTRIBUTES),
)


def _ticks(choices: dict[str, Any], **kwargs: Any) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(choices=list(choices.items()), required=False, widget=widget, **kwargs)


class MoveForm(Form):
    name = ShortText(MAX_NAME, label=gettext_lazy("Nom"))
    gloss = ShortText(MAX_NAME, label=gettext_lazy("Nom en anglais"), required=False)
    icon = ShortText(required=False)
    trigger = Prose(MAX_TEXT, label=gettext_lazy("Déclencheur"), required=False)
    advice = Prose(MAX_TEXT, label=gettext_lazy("Conseils"), required=False)
    dice = forms.TypedChoiceField(
        label=gettext_lazy("Jet"),
        choices=[(d.value, label) for d, label in _DICE.items()],
        coerce=Dice,
        widget=forms.RadioSelect,
    )
    attributes = _ticks({code: code for code in ATTRIBUTES}, label=gettext_lazy("Attributs"))
    weapons = _ticks(
        {kind.value: GEAR_LABELS[kind] for kind in WEAPON_KINDS},
        label=gettext_lazy("Armes proposées d’abord"),
    )
    subject = ShortText(MAX_TEXT, label=gettext_lazy("À préciser avant le jet"), required=False)
    question_first = Flag(label=gettext_lazy("La première question se pose avant le jet"))
    ether = Flag(label=gettext_lazy("Touche à l’Ether ou au gailletin : un échec est aggravé"))
    dying = Flag(label=gettext_lazy("Proposé à 0 PV, comme Dernier soupir"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["trigger"].widget.attrs["placeholder"] = _("Quand tu…")
        self.fields["subject"].widget.attrs["placeholder"] = _("Qui observes-tu ?")
        for code in ATTRIBUTES:
            named = {"code": code}
            self.fields[f"approach_{code}"] = ShortText(
                MAX_TEXT, label=_("Manière de faire avec %(code)s") % named, required=False
            )
            self.fields[f"risk_{code}"] = ShortText(
                MAX_TEXT, label=_("Risque avec %(code)s") % named, required=False
            )

    def by_attribute(self) -> list[tuple[str, forms.BoundField, forms.BoundField]]:
        return [(code, self[f"approach_{code}"], self[f"risk_{code}"]) for code in ATTRIBUTES]


class OutcomeForm(Form):
    text = Prose(MAX_TEXT, label=gettext_lazy("Ce qui arrive"), required=False)
    pick = Number(1, MAX_LIST, label=gettext_lazy("Combien en choisir"), required=False)
    optional = Flag(label=gettext_lazy("Choix facultatif"))
    calls_mc = Flag(label=gettext_lazy("Le MC doit réagir"))

    pick.widget.attrs["placeholder"] = "1"


class OptionForm(Form):
    text = ShortText(MAX_TEXT, label=gettext_lazy("Option"), required=False)
    calls_mc = Flag(label=gettext_lazy("Le MC doit réagir"))


class QuestionForm(Form):
    text = ShortText(MAX_TEXT, label=gettext_lazy("Question"), required=False)


@dataclass
class Branch:
    """A form, with the lists under it. `name` and `key` place it in its own list."""

    form: Form
    name: str = ""
    key: str = ""
    effects: list["Branch"] = field(default_factory=list)
    options: list["Branch"] = field(default_factory=list)

    def walk(self) -> Iterator[Form]:
        yield self.form
        for branch in (*self.effects, *self.options):
            yield from branch.walk()


class MoveEditor:
    """`base` is the Move that it started from. With `words_only`, its mechanics stay whatever is posted."""

    def __init__(self, base: Move, posted: QueryDict | None = None, *, words_only: bool = False) -> None:
        self.base, self.words_only = base, words_only
        # The texts' language stays that of the page that first showed them, whatever the reader's is now.
        language = (posted.get("language") if posted else None) or get_language() or "fr"
        self.language, self._other = ("en", "fr") if language.startswith("en") else ("fr", "en")
        self.data = data_of(base, self.language) if posted is None or words_only else posted
        if posted is not None and words_only:
            for name in posted:
                if name.rpartition("-")[2] in _WORDS:
                    self.data[name] = posted.get(name, "")
        self.form = MoveForm(self.data)
        self.effects = self._rows("effects", EffectForm)
        self.questions = self._rows("questions", QuestionForm)
        self.outcomes = [self._branch(OutcomeForm, "outcomes", key, prefix) for key, prefix in BANDS.items()]
        self._originals = {name: text for name, text in values_of(base).items() if isinstance(text, Text)}
        self._show_translations()

    def _translation(self, name: str) -> str:
        """A field's text in the other language. The game's own would only contradict new words."""
        text = self._originals.get(name, Text())
        words: str = getattr(text, self._other)
        return words if text.fr and text.en and words not in game_wordings() else ""

    def _show_translations(self) -> None:
        hint = _("En anglais : %(text)s") if self._other == "en" else _("En français : %(text)s")
        branches = (*self.effects, *self.questions, *self.outcomes)
        for form in (self.form, *(form for branch in branches for form in branch.walk())):
            for name, each in form.fields.items():
                if words := self._translation(form.add_prefix(name)):
                    each.help_text = hint % {"text": words}

    def _branch(self, kind: type[Form], name: str, key: str, prefix: str) -> Branch:
        branch = Branch(kind(self.data, prefix=prefix), name, key)
        if kind in (OutcomeForm, OptionForm):
            branch.effects = self._rows(f"{prefix}_effects", EffectForm)
        if kind is OutcomeForm:
            branch.options = self._rows(f"{prefix}_options", OptionForm)
        return branch

    def _rows(self, name: str, kind: type[Form]) -> list[Branch]:
        return [self._branch(kind, name, key, f"{name}_{key}") for key in keys(self.data, name)[:MAX_LIST]]

    @cached_property
    def played(self) -> list[Branch]:
        """The results that the chosen dice can give. The others are out of sight, and left out."""
        dice = next((each for each in Dice if each == self.data.get("dice")), Dice.TWO_D6)
        possible = set(OUTCOME_KEYS[dice]) - (
            {NO_ROLL} if dice is Dice.TWO_D6 and not self.data.get("dying") else set()
        )
        return [branch for branch in self.outcomes if branch.key in possible]

    @property
    def sections(self) -> list[Branch]:
        return self.played if self.words_only else self.outcomes

    def all_forms(self) -> Iterator[Form]:
        yield self.form
        for branch in (*self.effects, *self.questions, *self.played):
            yield from branch.walk()

    @cached_property
    def move(self) -> Move:
        """What the valid fields make, which is all of the Move when `problems` is empty."""
        for form in self.all_forms():
            form.full_clean()
        data = self.form.cleaned_data
        dice = data.get("dice", Dice.TWO_D6)
        ticked = data.get("attributes", ()) if dice is Dice.TWO_D6 else ()
        attributes = tuple(sorted(set(ticked), key=[*self.base.attributes, *ATTRIBUTES].index))
        outcomes = {
            branch.key: outcome for branch in self.played if (outcome := self._outcome(branch)) != Outcome()
        }
        # A pack may give a 2d6 Move this result, which the editor then never shows.
        unseen = dice is self.base.dice is Dice.TWO_D6 and not (self.base.dying or data["dying"])
        if unseen and NO_ROLL in self.base.outcomes:
            outcomes[NO_ROLL] = self.base.outcomes[NO_ROLL]
        if self.words_only and (best := outcomes.get(Band.SMASHING.value)):
            usual = self.base.outcomes.get(Band.SMASHING.value) or outcomes.get(Band.FULL.value, best)
            outcomes[Band.SMASHING.value] = replace(usual, text=best.text)
        weapons = [GearKind(kind) for kind in data.get("weapons", ())]
        return Move(
            id=self.base.id,
            name=data.get("name", ""),
            gloss=data.get("gloss", ""),
            icon=data["icon"] if data.get("icon") in ICONS else self.base.icon,
            trigger=self._text(self.form, "trigger"),
            advice=self._text(self.form, "advice"),
            dice=dice,
            attributes=attributes,
            approaches=self._by_attribute("approach", attributes, self.base.approaches),
            risks=self._by_attribute("risk", attributes, self.base.risks),
            weapons=tuple(sorted(set(weapons), key=[*self.base.weapons, *WEAPON_KINDS].index)),
            subject=self._text(self.form, "subject"),
            questions=tuple(Question(q.key, text) for q in self.questions if (text := self._text(q.form))),
            question_first=data["question_first"],
            ether=data["ether"],
            dying=data["dying"] and dice is Dice.TWO_D6,
            effects=self._effects(self.effects),
            outcomes=outcomes,
        )

    @cached_property
    def left_out(self) -> list[str]:
        """The results and attributes that hold words, but that the chosen roll has put out of sight."""
        move = self.move
        results = [
            branch.key
            for branch in self.outcomes
            if branch not in self.played and branch.key not in move.outcomes
            if branch.effects or branch.options or self.data.get(branch.form.add_prefix("text"))
        ]
        return results + [
            code
            for code in ATTRIBUTES
            if code not in (*move.attributes, *move.approaches, *move.risks)
            if self.data.get(f"approach_{code}") or self.data.get(f"risk_{code}")
        ]

    @property
    def best_does_nothing(self) -> bool:
        """Whether a 12+ of words alone would take the place of a 10+ that has effects."""
        best, full = (self.move.outcomes.get(band.value) for band in (Band.SMASHING, Band.FULL))
        return bool(best and full and (full.effects or full.options) and not (best.effects or best.options))

    @cached_property
    def problems(self) -> list[str]:
        """What keeps the Move from being saved. Each is also shown beside its field."""
        move = self.move
        options = [option for branch in self.played for option in branch.options]
        for branch in (*options, *self.questions):
            needed = self.words_only or self._effects(branch.effects)
            if needed and not (branch.form.errors or self._text(branch.form)):
                branch.form.add_error("text", _("Il faut remplir ce champ."))
        for branch in () if self.words_only else self.played:
            outcome = move.outcomes.get(branch.key)
            if outcome and outcome.options and outcome.pick > len(outcome.options):
                message = _("%(pick)d au choix, mais la liste n’en compte que %(count)d.")
                branch.form.add_error("pick", message % {"pick": outcome.pick, "count": len(outcome.options)})
        if not move.questions and (move.question_first or move.can(Kind.QUESTIONS)):
            self.form.add_error(None, _("Ce Move fait poser des questions : ajoutes-en à sa liste."))
        return [
            f"{form[name].label} · {errors[0]}" if name in form.fields else str(errors[0])
            for form in self.all_forms()
            for name, errors in form.errors.items()
        ]

    def _text(self, form: Form, name: str = "text") -> Text:
        typed = form.cleaned_data.get(name, "")
        original = self._originals.get(form.add_prefix(name), Text())
        field = form.fields[name]
        assert isinstance(field, Prose)
        if field.tidy(original.get(self.language)) == typed:
            return original
        translation = self._translation(form.add_prefix(name)) if typed else ""
        return Text(**{self.language: typed, self._other: translation})

    def _by_attribute(self, kind: str, ticked: tuple[str, ...], before: dict[str, Text]) -> dict[str, Text]:
        never_shown = {c: text for c, text in before.items() if c not in (*self.base.attributes, *ticked)}
        return never_shown | {c: text for c in ticked if (text := self._text(self.form, f"{kind}_{c}"))}

    def _effects(self, branches: list[Branch]) -> tuple[Effect, ...]:
        effects = []
        for branch in branches:
            data = branch.form.cleaned_data
            if data.get("kind") and not branch.form.errors:
                values: dict[str, Any] = {
                    "amount": data.get("amount"),
                    "attribute": data.get("attribute") or ATTRIBUTES[0],
                    "formula": str(data.get("formula") or ""),
                    "marqueur": self._text(branch.form, "marqueur"),
                    "etat": data.get("etat"),
                    "ignores_armour": data.get("ignores_armour"),
                }
                effects.append(
                    Effect(data["kind"], **{name: values[name] for name in EFFECTS[data["kind"]].fields})
                )
        return tuple(effects)

    def _outcome(self, branch: Branch) -> Outcome:
        data = branch.form.cleaned_data
        options = tuple(
            Option(option.key, text, self._effects(option.effects), option.form.cleaned_data["calls_mc"])
            for option in branch.options
            if (text := self._text(option.form))
        )
        outcome = Outcome(self._text(branch.form), self._effects(branch.effects), calls_mc=data["calls_mc"])
        if not options:
            return outcome
        return replace(outcome, options=options, pick=data.get("pick") or 1, optional=data["optional"])
