"""What the MC does from their screen."""

from sheets.actions import mc, prep, sessions
from sheets.forms import mc as forms
from sheets.models import Adversary, Clock, Entry
from sheets.models.facts import Request
from sheets.views.access import mc_only, seated
from sheets.views.gestures import Gesture, acts


@mc_only
@acts
def request(gesture: Gesture) -> Entry | None:
    data = gesture.read(forms.RequestForm).cleaned_data
    asks = Request(data["attribute"], data["penalty"], data["secret"])
    return mc.request(
        gesture.seat, gesture.key, pjs=data["pjs"], move=data["move"], asks=asks, danger=data["danger"]
    )


@mc_only
@acts
def answer(gesture: Gesture) -> Entry | None:
    return mc.answer(gesture.seat, gesture.key, **gesture.read(forms.AnswerForm).cleaned_data)


@mc_only
@acts
def unanswer(gesture: Gesture) -> Entry | None:
    return mc.unanswer(gesture.seat, gesture.key, **gesture.read(forms.CardsForm).cleaned_data)


@seated
@acts
def pin(gesture: Gesture, card: int) -> Entry | None:
    return mc.pin(
        gesture.seat, gesture.key, card=card, pinned=gesture.read(forms.SwitchForm).cleaned_data["on"]
    )


@mc_only
@acts
def note(gesture: Gesture) -> Entry | None:
    form = gesture.read(forms.NoteForm)
    return mc.note(gesture.seat, gesture.key, text=form.cleaned_data["text"], **form.audience)


@mc_only
@acts
def add_adversaries(gesture: Gesture) -> Entry | None:
    return prep.add_adversaries(gesture.seat, gesture.key, **gesture.read(forms.AdversariesForm).cleaned_data)


@mc_only
@acts
def give_pv(gesture: Gesture, adversary: int) -> Entry | None:
    return prep.give_pv(
        gesture.seat, gesture.key, adversary=adversary, **gesture.read(forms.PvForm).cleaned_data
    )


@mc_only
@acts
def add_clock(gesture: Gesture) -> Entry | None:
    return prep.add_clock(gesture.seat, gesture.key, **gesture.read(forms.ClockForm).cleaned_data)


@mc_only
@acts
def reveal(gesture: Gesture, model: type[Adversary | Clock], ref: int) -> Entry | None:
    revealed = gesture.read(forms.SwitchForm).cleaned_data["on"]
    return prep.reveal(gesture.seat, gesture.key, model=model, ref=ref, revealed=revealed)


@mc_only
@acts
def hit(gesture: Gesture, card: int) -> Entry | None:
    return prep.hit(gesture.seat, gesture.key, card=card, **gesture.read(forms.HitForm).cleaned_data)


@mc_only
@acts
def confirm_session_end(gesture: Gesture, card: int) -> Entry | None:
    return sessions.confirm_session_end(
        gesture.seat, gesture.key, card=card, xp=gesture.read(forms.SessionEndForm).xp
    )
