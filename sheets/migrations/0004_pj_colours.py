from collections import Counter
from typing import Any

from django.db import migrations

COLOURS = ("pink", "blue", "lime", "orange", "violet", "teal", "yellow", "red", "green", "grey")


def hand_out_colours(apps: Any, schema_editor: Any) -> None:
    """Those who are at the table are served first, so that they differ even where many PJs have gone."""
    pjs = apps.get_model("sheets", "PJ").objects.using(schema_editor.connection.alias)
    served = Counter[int]()
    for pk, campaign in list(pjs.order_by("-present", "dead", "ref").values_list("pk", "campaign")):
        pjs.filter(pk=pk).update(colour=COLOURS[served[campaign] % len(COLOURS)])
        served[campaign] += 1


class Migration(migrations.Migration):
    dependencies = [("sheets", "0003_campaign_play")]

    operations = [migrations.RunPython(hand_out_colours, migrations.RunPython.noop)]
