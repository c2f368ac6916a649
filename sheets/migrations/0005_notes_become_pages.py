"""Each standing note gets a page of the Carnet, which is known to those who could read the note."""

import re
from typing import Any

from django.db import migrations

NAME_LENGTH = 60
PAGE_BYTES = 400
MARKS = re.compile(r"^[ >#|:+-]*(?:\d+\. )?(?:\[[ xX]\])?|[*`~|]|(?<!\w)_|_(?!\w)|(?<![\w/\\@])@(?=[^\W\d_])")
LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")


def first_words(text: str) -> str:
    for line in text.split("\n")[:20]:
        words = " ".join(MARKS.sub("", LINK.sub(r"\1", line[: 10 * NAME_LENGTH])).split())
        if len(words) > NAME_LENGTH:
            return words[: NAME_LENGTH - 1].rsplit(" ", 1)[0] + "…"
        if words:
            return words
    return "Note"


def give_pages_to_notes(apps: Any, schema_editor: Any) -> None:
    campaigns, cards, pages = (
        apps.get_model("sheets", name).objects.using(schema_editor.connection.alias)
        for name in ("Campaign", "Card", "Page")
    )
    for campaign, ref, size in list(campaigns.values_list("pk", "last_ref", "size")):
        notes = cards.filter(campaign=campaign, kind="note", undone=False, page=None).order_by("ref")
        for pk in list(notes.values_list("pk", flat=True)):
            text, audience, session, reader = cards.values_list(
                "text", "audience", "session", "recipient__ref"
            ).get(pk=pk)
            name, ref = first_words(text), ref + 1
            size += PAGE_BYTES + len((name + text).encode())
            known = {"revealed": audience == "table", "readers": {str(reader): session} if reader else {}}
            pages.create(campaign_id=campaign, ref=ref, name=name, text=text, **known)
            cards.filter(pk=pk).update(page=ref)
        # Indexing, which follows the migrations, fills in the columns that lists and searches read.
        campaigns.filter(pk=campaign).update(last_ref=ref, size=size, indexed=0)


class Migration(migrations.Migration):
    dependencies = [("sheets", "0004_pj_colours")]

    operations = [migrations.RunPython(give_pages_to_notes, migrations.RunPython.noop)]
