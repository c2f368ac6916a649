"""A long import tells the page's script of its progress, by a line of JSON at a time."""

import json
from collections.abc import Iterator

from django.http import HttpRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import translation

from sheets.forms.fields import Form

LINES = "application/x-ndjson"
# Compression, or a proxy's buffer, would hold every line back until the last.
_UNBUFFERED = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}


def follow(request: HttpRequest, form: Form, steps: Iterator[float | str]) -> HttpResponseBase | None:
    """`steps` gives shares from 0 to 1, then the address to go to, unless it leaves an error on the form.

    With None, the form is to be shown.
    """
    if form.is_bound and request.headers.get("Accept") == LINES:
        lines = _lines(form, steps, translation.get_language())
        return StreamingHttpResponse(lines, content_type=LINES, headers=_UNBUFFERED)
    return next((redirect(step) for step in steps if isinstance(step, str)), None)


def _lines(form: Form, steps: Iterator[float | str], language: str | None) -> Iterator[str]:
    with translation.override(language):
        for step in steps:
            yield json.dumps({"go": step} if isinstance(step, str) else {"done": step}) + "\n"
        for errors in form.errors.values():
            yield json.dumps({"error": str(errors[0])}) + "\n"
