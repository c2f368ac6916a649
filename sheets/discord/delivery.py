"""One webhook's turn: at most one request, and what is stored of its answer."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.utils import timezone, translation

from rules.text import clean
from sheets import limits
from sheets.actions.discord import stop_webhook
from sheets.discord import wording
from sheets.discord.client import Answer, Client, Outcome
from sheets.discord.outbox import Change, Outbox
from sheets.models import Seat
from sheets.models.discord import Webhook

# After each failure in a row. The last one repeats.
RETRY_SECONDS = (1, 2, 4, 8, 15, 30)

_STOPS = {
    Outcome.GONE: Webhook.State.GONE,
    Outcome.FORUM: Webhook.State.FORUM,
    Outcome.REFUSED: Webhook.State.REFUSED,
}
logger = logging.getLogger(__name__)


def _after(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)


class Delivery:
    def __init__(self, client: Client, webhook: Webhook) -> None:
        self.client, self.webhook, self.address = client, webhook, webhook.address

    def take_turn(self) -> bool:
        """Whether it made a request."""
        with translation.override(self.webhook.language):
            outbox = Outbox(self.webhook)
            outbox.bound()
            if self.webhook.state == Webhook.State.UNCHECKED:
                self._check()
            elif self.webhook.trial == Webhook.Trial.ASKED:
                self._send_trial()
            elif self.webhook.gap and not outbox.has_old_changes():
                self._tell_gap()
            elif change := outbox.next_change():
                self._apply(change)
            else:
                if self.webhook.failures:
                    self.webhook.update(failures=0)
                return False
        return True

    def _check(self) -> None:
        answer = self._settled(lambda: self.client.check(self.address))
        if answer:
            name = clean(str(answer.body.get("name") or ""))[: limits.NAME]
            # Unless the MC has pasted a new token meanwhile, which needs its own check.
            same = Webhook.objects.filter(pk=self.webhook.pk, token=self.address.token)
            same.update(state=Webhook.State.ON, name=name)

    def _send_trial(self) -> None:
        embed = wording.trial(self.webhook.campaign.name)
        if answer := self._settled(lambda: self.client.post(self.address, embed)):
            done = answer.outcome is Outcome.DONE
            self.webhook.update(trial=Webhook.Trial.SENT if done else Webhook.Trial.FAILED)

    def _tell_gap(self) -> None:
        if self._settled(lambda: self.client.post(self.address, wording.gap())):
            self.webhook.update(gap=False)

    def _apply(self, change: Change) -> None:
        message, embed = change.message, change.embed
        if embed is None:
            if self._settled(lambda: self.client.delete(self.address, message.remote_id)):
                message.delete()
        elif message.pk is None:
            if answer := self._settled(lambda: self.client.post(self.address, embed)):
                message.remote_id = answer.message_id
                message.save()
        elif answer := self._settled(lambda: self.client.edit(self.address, message.remote_id, embed)):
            if answer.outcome is Outcome.MESSAGE_GONE:
                message.remote_id = ""
            message.save()

    def _settled(self, request: Callable[[], Answer]) -> Answer | None:
        """The answer, unless the request is to be made again or the webhook has stopped."""
        webhook = self.webhook
        pause = RETRY_SECONDS[min(webhook.failures, len(RETRY_SECONDS) - 1)]
        # Stored first. With a full disk, a message would otherwise be sent again and again, and never noted.
        webhook.update(retry_at=_after(pause))
        answer = request()
        if answer.outcome in _STOPS:
            mc = Seat.objects.filter(campaign=webhook.campaign, is_mc=True, removed=False).earliest("ref")
            stop_webhook(mc, None, address=self.address, reason=_STOPS[answer.outcome])
        elif answer.outcome is Outcome.DOWN:
            if not webhook.failures:
                logger.warning("Discord is out of reach (%s). Messages will wait.", answer.cause)
            webhook.update(failures=webhook.failures + 1, retry_at=_after(max(pause, answer.wait)))
        elif answer.outcome is Outcome.LIMITED:
            until = _after(answer.wait or RETRY_SECONDS[-1])
            webhook.update(failures=0, retry_at=until)
            if answer.is_global:
                Webhook.objects.filter(retry_at__lt=until).update(retry_at=until)
        else:
            if answer.outcome is Outcome.REJECTED:
                logger.warning("Discord rejected a message (%s). It is left out.", answer.cause)
            webhook.update(failures=0, retry_at=_after(answer.wait))
            return answer
        return None
