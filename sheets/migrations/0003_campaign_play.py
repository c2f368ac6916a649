import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0002_histories_and_versions"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="money",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="campaign",
            name="usual_marqueurs",
            field=models.BooleanField(db_default=False, default=True),
        ),
        migrations.AddField(
            model_name="item",
            name="charges",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="item",
            name="charges_max",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="item",
            name="description",
            field=models.TextField(blank=True, max_length=2000),
        ),
        migrations.AddField(
            model_name="item",
            name="move",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="item",
            name="refills",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="marqueur",
            name="damage",
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="marqueur",
            name="ether",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="marqueur",
            name="ignores_armour",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="marqueur",
            name="pierces",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="card",
            name="kind",
            field=models.CharField(
                choices=[
                    ("roll", "Roll"),
                    ("harm", "Harm"),
                    ("change", "Change"),
                    ("gift", "Gift"),
                    ("question", "Question"),
                    ("request", "Request"),
                    ("session-end", "Session End"),
                    ("note", "Note"),
                    ("event", "Event"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="item",
            name="pj",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="items", to="sheets.pj"
            ),
        ),
        migrations.CreateModel(
            name="Etat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ref", models.PositiveIntegerField()),
                ("version", models.PositiveIntegerField(default=0)),
                ("name", models.CharField(max_length=80)),
                ("modifier", models.SmallIntegerField(default=0)),
                ("covers", models.CharField(blank=True, max_length=2000)),
                ("scope", models.CharField(blank=True, max_length=200)),
                ("until_session_end", models.BooleanField(default=False)),
                ("present", models.PositiveSmallIntegerField(default=1)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="sheets.campaign"
                    ),
                ),
                (
                    "pj",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="etats", to="sheets.pj"
                    ),
                ),
            ],
            options={
                "ordering": ["ref"],
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "ref"), name="etat_ref")],
            },
        ),
    ]
