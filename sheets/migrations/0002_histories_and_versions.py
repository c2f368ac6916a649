from django.db import migrations, models

from sheets.models.tokens import new_slug

ROWS = ("adversary", "archetype", "boon", "campaignmove", "clock", "item", "marqueur", "pj", "seat")


def renamed(model: str, old: str, new: str, field: models.Field) -> migrations.SeparateDatabaseAndState:
    """A new name in Python for the same column."""
    return migrations.SeparateDatabaseAndState(
        state_operations=[migrations.RenameField(model, old, new), migrations.AlterField(model, new, field)]
    )


class Migration(migrations.Migration):
    dependencies = [("sheets", "0001_initial")]

    operations = [
        migrations.AddField("campaign", "history", models.CharField(default=new_slug, max_length=12)),
        migrations.AddField("campaign", "past_histories", models.TextField(blank=True, default="")),
        migrations.RemoveIndex("card", "card_fact"),
        migrations.RemoveIndex("card", "card_pending"),
        renamed("campaign", "weight", "size", models.PositiveBigIntegerField(default=0, db_column="weight")),
        renamed("card", "weight", "size", models.PositiveIntegerField(default=0, db_column="weight")),
        renamed("card", "facts", "stored_facts", models.JSONField(default=dict, db_column="facts")),
        renamed("card", "fact", "established", models.BooleanField(default=False, db_column="fact")),
        renamed("card", "search", "search_fr", models.TextField(blank=True, db_column="search")),
        migrations.AlterField("card", "version", models.PositiveIntegerField(default=0)),
        *(migrations.AddField(row, "version", models.PositiveIntegerField(default=0)) for row in ROWS),
        # Its cards are indexed again once the database is current: see `card_index.VERSION`.
        migrations.AddField("campaign", "indexed", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("card", "owed", models.BooleanField(default=False)),
        migrations.AddField("card", "search_en", models.TextField(blank=True, default="")),
        migrations.AddIndex(
            "card",
            models.Index(fields=["campaign", "ref"], condition=models.Q(established=True), name="card_fact"),
        ),
        migrations.AddIndex(
            "card", models.Index(fields=["campaign", "ref"], condition=models.Q(owed=True), name="card_owed")
        ),
        migrations.AddIndex(
            "card",
            models.Index(
                fields=["campaign", "session", "ref"], condition=models.Q(pending=True), name="card_pending"
            ),
        ),
    ]
