import logging
import re

_TOKEN = re.compile(r"(/(?:join|enter|watch|webhooks/\d+)/+)[\w%-]+", re.IGNORECASE)


class WithoutTokens(logging.Formatter):
    """An invitation, a webhook or a link that lets in is a password: a log gets none, even in a traceback."""

    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN.sub(r"\1[token]", super().format(record))


class WithoutOutages(logging.Filter):
    """Django logs a line for each 503. `health.report` logs their cause, once."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) != 503
