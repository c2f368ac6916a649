import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import sheets.models.tokens


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0002_histories_and_versions"),
    ]

    operations = [
        migrations.CreateModel(
            name="Chapter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ref", models.PositiveIntegerField()),
                ("version", models.PositiveIntegerField(default=0)),
                ("session", models.PositiveIntegerField(default=1)),
                ("title", models.CharField(blank=True, max_length=80)),
                ("summary", models.TextField(blank=True, max_length=20000)),
                ("mentions", models.JSONField(default=dict)),
                ("search", models.TextField(blank=True)),
            ],
            options={
                "ordering": ["ref"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("device", models.CharField(db_index=True, max_length=64)),
                ("invitation", models.CharField(max_length=64)),
                ("label", models.CharField(blank=True, max_length=80)),
                ("code", models.CharField(max_length=4)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("granted", "Granted"),
                            ("refused", "Refused"),
                            ("ended", "Ended"),
                        ],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="DiscordMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ref", models.PositiveIntegerField(default=0)),
                ("version", models.PositiveIntegerField(default=0)),
                ("categories", models.JSONField(default=list)),
                ("remote_id", models.CharField(blank=True, max_length=20)),
                ("digest", models.CharField(blank=True, max_length=64)),
            ],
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
            ],
            options={
                "ordering": ["ref"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Lien",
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
                ("text", models.CharField(blank=True, max_length=300)),
                ("secret", models.BooleanField(default=False)),
                ("present", models.PositiveSmallIntegerField(default=1)),
            ],
            options={
                "ordering": ["ref"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ref", models.PositiveIntegerField()),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("pnj", "PNJ"),
                            ("lieu", "Lieu"),
                            ("faction", "Faction"),
                            ("indice", "Indice"),
                            ("note", "Note"),
                        ],
                        default="note",
                        max_length=8,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("text", models.TextField(blank=True, max_length=20000)),
                ("mentions", models.JSONField(default=dict)),
                ("secret", models.TextField(blank=True, max_length=20000)),
                ("secret_mentions", models.JSONField(default=dict)),
                ("revealed", models.BooleanField(default=False)),
                ("readers", models.JSONField(default=dict)),
                ("present", models.BooleanField(default=True)),
                ("key", models.TextField(blank=True)),
                ("summary", models.TextField(blank=True)),
                ("search", models.TextField(blank=True)),
                ("secret_search", models.TextField(blank=True)),
            ],
            options={
                "ordering": ["ref"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ref", models.PositiveIntegerField()),
                ("version", models.PositiveIntegerField(default=0)),
                ("width", models.PositiveSmallIntegerField(default=1)),
                ("height", models.PositiveSmallIntegerField(default=1)),
                ("thumbnail", models.BinaryField()),
                ("image", models.BinaryField()),
            ],
            options={
                "ordering": ["ref"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Scene",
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
                ("notes", models.TextField(blank=True, max_length=2000)),
                ("current", models.BooleanField(default=False)),
                ("played", models.BooleanField(default=False)),
                ("present", models.PositiveSmallIntegerField(default=1)),
            ],
            options={
                "ordering": ["ref"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SceneLoot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ref", models.PositiveIntegerField()),
                ("version", models.PositiveIntegerField(default=0)),
                ("line", models.CharField(max_length=2000)),
                ("given", models.PositiveSmallIntegerField(default=0)),
                ("present", models.PositiveSmallIntegerField(default=1)),
            ],
            options={
                "ordering": ["ref"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ScenePage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ref", models.PositiveIntegerField()),
                ("version", models.PositiveIntegerField(default=0)),
                ("present", models.PositiveSmallIntegerField(default=1)),
            ],
            options={
                "ordering": ["ref"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Television",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(default=sheets.models.tokens.new_token, max_length=64, unique=True),
                ),
                ("code", models.CharField(max_length=9, null=True, unique=True)),
                ("code_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("language", models.CharField(default="fr", max_length=2)),
                ("language_changed", models.PositiveIntegerField(default=0)),
                ("invitation", models.CharField(blank=True, max_length=64)),
                ("cleared", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Theory",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ref", models.PositiveIntegerField()),
                ("version", models.PositiveIntegerField(default=0)),
                ("session", models.PositiveIntegerField(default=1)),
                ("text", models.TextField(max_length=2000)),
                ("mentions", models.JSONField(default=dict)),
                ("present", models.BooleanField(default=True)),
                ("search", models.TextField(blank=True)),
            ],
            options={
                "ordering": ["ref"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hook", models.CharField(max_length=20)),
                ("token", models.CharField(max_length=200)),
                ("thread", models.CharField(blank=True, max_length=20)),
                ("name", models.CharField(blank=True, max_length=80)),
                ("language", models.CharField(default="fr", max_length=2)),
                ("categories", models.JSONField(default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("unchecked", "Unchecked"),
                            ("on", "On"),
                            ("gone", "Gone"),
                            ("forum", "Forum"),
                            ("refused", "Refused"),
                        ],
                        default="unchecked",
                        max_length=9,
                    ),
                ),
                (
                    "trial",
                    models.CharField(
                        blank=True,
                        choices=[("asked", "Asked"), ("sent", "Sent"), ("failed", "Failed")],
                        max_length=6,
                    ),
                ),
                ("since", models.PositiveIntegerField(default=0)),
                ("cursor", models.PositiveIntegerField(default=0)),
                ("gap", models.BooleanField(default=False)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("retry_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="adversary",
            name="bestiary",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="adversary",
            name="enters",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="adversary",
            name="group",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="adversary",
            name="rank",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="campaign",
            name="money",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="campaign",
            name="next_game",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="usual_marqueurs",
            field=models.BooleanField(db_default=False, default=True),
        ),
        migrations.AddField(
            model_name="campaignmove",
            name="on_request",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="campaignmove",
            name="shared_with",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="card",
            name="page",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="clock",
            name="enters",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="clock",
            name="portents",
            field=models.TextField(blank=True, max_length=2000),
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
        migrations.AddField(
            model_name="pj",
            name="colour",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", ""),
                    ("pink", "pink"),
                    ("blue", "blue"),
                    ("lime", "lime"),
                    ("orange", "orange"),
                    ("violet", "violet"),
                    ("teal", "teal"),
                    ("yellow", "yellow"),
                    ("red", "red"),
                    ("green", "green"),
                    ("grey", "grey"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="pj",
            name="move_order",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="pj",
            name="outfitted",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="seat",
            name="caught_up_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="card",
            name="kind",
            field=models.CharField(
                choices=[
                    ("roll", "Roll"),
                    ("free-roll", "Free Roll"),
                    ("harm", "Harm"),
                    ("change", "Change"),
                    ("gift", "Gift"),
                    ("question", "Question"),
                    ("request", "Request"),
                    ("session-end", "Session End"),
                    ("note", "Note"),
                    ("post", "Post"),
                    ("shown", "Shown"),
                    ("scene", "Scene"),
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
        migrations.AddIndex(
            model_name="card",
            index=models.Index(
                condition=models.Q(("page__isnull", False)), fields=["campaign", "page"], name="card_page"
            ),
        ),
        migrations.AddField(
            model_name="chapter",
            name="campaign",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, to="sheets.campaign"
            ),
        ),
        migrations.AddField(
            model_name="chapter",
            name="scribe",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.seat"
            ),
        ),
        migrations.AddField(
            model_name="claim",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="claims", to="sheets.campaign"
            ),
        ),
        migrations.AddField(
            model_name="claim",
            name="seat",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="claims", to="sheets.seat"
            ),
        ),
        migrations.AddField(
            model_name="discordmessage",
            name="campaign",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="sheets.campaign"),
        ),
        migrations.AddField(
            model_name="etat",
            name="campaign",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, to="sheets.campaign"
            ),
        ),
        migrations.AddField(
            model_name="etat",
            name="pj",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="etats", to="sheets.pj"
            ),
        ),
        migrations.AddField(
            model_name="lien",
            name="campaign",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, to="sheets.campaign"
            ),
        ),
        migrations.AddField(
            model_name="lien",
            name="other",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="sheets.pj"
            ),
        ),
        migrations.AddField(
            model_name="lien",
            name="pj",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="lien_set", to="sheets.pj"
            ),
        ),
        migrations.AddField(
            model_name="page",
            name="author",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.seat"
            ),
        ),
        migrations.AddField(
            model_name="page",
            name="campaign",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, to="sheets.campaign"
            ),
        ),
        migrations.AddField(
            model_name="picture",
            name="campaign",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, to="sheets.campaign"
            ),
        ),
        migrations.AddField(
            model_name="picture",
            name="page",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="pictures", to="sheets.page"
            ),
        ),
        migrations.AddField(
            model_name="scene",
            name="campaign",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, to="sheets.campaign"
            ),
        ),
        migrations.AddField(
            model_name="scene",
            name="place",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.page"
            ),
        ),
        migrations.AddField(
            model_name="adversary",
            name="scene",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.scene"
            ),
        ),
        migrations.AddField(
            model_name="clock",
            name="scene",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.scene"
            ),
        ),
        migrations.AddField(
            model_name="sceneloot",
            name="campaign",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, to="sheets.campaign"
            ),
        ),
        migrations.AddField(
            model_name="sceneloot",
            name="scene",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.scene"
            ),
        ),
        migrations.AddField(
            model_name="scenepage",
            name="campaign",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, to="sheets.campaign"
            ),
        ),
        migrations.AddField(
            model_name="scenepage",
            name="page",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.page"
            ),
        ),
        migrations.AddField(
            model_name="scenepage",
            name="scene",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.scene"
            ),
        ),
        migrations.AddField(
            model_name="television",
            name="campaign",
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, to="sheets.campaign"),
        ),
        migrations.AddField(
            model_name="theory",
            name="campaign",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, to="sheets.campaign"
            ),
        ),
        migrations.AddField(
            model_name="theory",
            name="page",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="theories", to="sheets.page"
            ),
        ),
        migrations.AddField(
            model_name="theory",
            name="pj",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.pj"
            ),
        ),
        migrations.AddField(
            model_name="theory",
            name="seat",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.seat"
            ),
        ),
        migrations.AddField(
            model_name="webhook",
            name="campaign",
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, to="sheets.campaign"),
        ),
        migrations.AddField(
            model_name="discordmessage",
            name="webhook",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="messages",
                to="sheets.webhook",
            ),
        ),
        migrations.AddConstraint(
            model_name="chapter",
            constraint=models.UniqueConstraint(fields=("campaign", "ref"), name="chapter_ref"),
        ),
        migrations.AddConstraint(
            model_name="etat",
            constraint=models.UniqueConstraint(fields=("campaign", "ref"), name="etat_ref"),
        ),
        migrations.AddConstraint(
            model_name="lien",
            constraint=models.UniqueConstraint(fields=("campaign", "ref"), name="lien_ref"),
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(fields=["campaign", "key", "present"], name="page_key"),
        ),
        migrations.AddConstraint(
            model_name="page",
            constraint=models.UniqueConstraint(fields=("campaign", "ref"), name="page_ref"),
        ),
        migrations.AddConstraint(
            model_name="picture",
            constraint=models.UniqueConstraint(fields=("campaign", "ref"), name="picture_ref"),
        ),
        migrations.AddConstraint(
            model_name="scene",
            constraint=models.UniqueConstraint(fields=("campaign", "ref"), name="scene_ref"),
        ),
        migrations.AddConstraint(
            model_name="sceneloot",
            constraint=models.UniqueConstraint(fields=("campaign", "ref"), name="sceneloot_ref"),
        ),
        migrations.AddConstraint(
            model_name="scenepage",
            constraint=models.UniqueConstraint(fields=("campaign", "ref"), name="scenepage_ref"),
        ),
        migrations.AddConstraint(
            model_name="theory",
            constraint=models.UniqueConstraint(fields=("campaign", "ref"), name="theory_ref"),
        ),
        migrations.AddConstraint(
            model_name="discordmessage",
            constraint=models.UniqueConstraint(fields=("webhook", "ref"), name="discord_message_ref"),
        ),
    ]
