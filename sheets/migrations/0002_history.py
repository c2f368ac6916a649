from django.db import migrations, models

import sheets.models.tokens


class Migration(migrations.Migration):
    dependencies = [("sheets", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="history",
            field=models.CharField(default=sheets.models.tokens.new_slug, max_length=12),
        ),
        migrations.AddField(
            model_name="campaign",
            name="past_histories",
            field=models.TextField(blank=True, default=""),
        ),
    ]
