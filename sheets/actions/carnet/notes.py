"""A note is a page that was written in the journal, where its card shows it whole."""

from sheets.actions.carnet.pages import new_page
from sheets.actions.carnet.showing import make_known
from sheets.actions.carnet.writing import write_text
from sheets.actions.write import Write
from sheets.models import Audience, Seat
from sheets.models.facts import Note
from sheets.models.mentions import note_name, without_mentions


def write_note(write: Write, text: str, audience: Audience, recipient: Seat | None) -> None:
    page = new_page(write, note_name(text))
    write_text(write, page, "text", text)
    if recipient or audience == Audience.TABLE:
        make_known(write, page, recipient)
    words = without_mentions(text, page.mentions)
    write.new_card(Note(), page=page.ref, text=words, audience=audience, recipient=recipient)
