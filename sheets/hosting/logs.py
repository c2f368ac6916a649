import logging
import re

_TOKEN = re.compile(r"(/(?:join|enter)/+)[\w%-]+", re.IGNORECASE)


class WithoutTokens(logging.Formatter):
    """An invitation or a personal link is a password: a log gets neither, even in a traceback."""

    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN.sub(r"\1[token]", super().format(record))
