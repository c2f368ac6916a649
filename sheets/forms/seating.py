from sheets.forms.fields import Form, Line, Number


class SeatNameForm(Form):
    name = Line()


class HandOverForm(Form):
    """With no seat, a loan ends or a PJ goes into reserve."""

    to = Number(required=False)
