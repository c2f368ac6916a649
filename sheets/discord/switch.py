"""The host's say: a setting, and a file in the data folder that the host's page makes."""

from pathlib import Path

from django.conf import settings

from sheets.models.discord import drop_backlogs


def _file() -> Path:
    return Path(settings.DATA, "discord-off")


def is_on() -> bool:
    return bool(settings.DISCORD) and not _file().exists()


def turn(*, on: bool) -> None:
    if not on:
        _file().touch()
    elif _file().exists():
        # Meanwhile, the MC's page said that nothing goes out.
        drop_backlogs()
        _file().unlink(missing_ok=True)
