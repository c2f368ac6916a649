import json

from tools.public_names import LISTS

RELEASES = [json.loads(file.read_text()) for file in sorted(LISTS.glob("*.json"))]


def released(kind):
    """The names of that kind in any release."""
    return list(dict.fromkeys(name for release in RELEASES for name in release[kind]))
