"""A tap that its player gave up while a copy of it may still be on its way."""

from sheets.actions.journal import action
from sheets.actions.write import Write
from sheets.models import Entry


@action
def drop(write: Write) -> None:
    """Use up the tap's key with an entry that changes nothing. If the tap came first, gives its own entry."""
    write.vital = write.needs_entry = True


def is_drop(entry: Entry | None) -> bool:
    return entry is not None and entry.action == drop.__name__
