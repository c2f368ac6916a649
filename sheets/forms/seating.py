from sheets.forms.fields import Form, Number, ShortText


class SeatNameForm(Form):
    name = ShortText()


class HandOverForm(Form):
    """With no seat, a loan ends or a PJ goes into reserve."""

    to = Number(required=False)
