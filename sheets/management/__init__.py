"""Django imports this module before it migrates, so `manage.py migrate` makes a backup too."""

import sys

from django.db.models.signals import post_migrate, pre_migrate
from django.dispatch import receiver

from sheets.hosting import backup, schema
from sheets.models.card_index import index_outdated_campaigns


@receiver(pre_migrate)
def back_up_first(plan: list[object], using: str, **kwargs: object) -> None:
    if plan and using == "default" and schema.exists():
        print(f"Saved the database as {backup.keep('before-migration')}", file=sys.stderr)


@receiver(post_migrate)
def index_cards_afterwards(using: str, **kwargs: object) -> None:
    if using == "default" and schema.is_current():
        index_outdated_campaigns()
