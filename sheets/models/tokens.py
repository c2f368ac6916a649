import hashlib
import secrets


def new_token() -> str:
    return secrets.token_urlsafe(24)


def new_slug() -> str:
    """A name for a URL. It grants nothing, and tells nothing about other campaigns."""
    return secrets.token_hex(6)


def digest(text: str) -> str:
    """A plain hash, so that links outlive a change of secret key."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def version_of(text: str) -> str:
    """What an editor sends back to show which text it started from.

    Spacing is set aside, so that the text as typed and the text as tidied for storage are one version.
    """
    return digest(" ".join(text.split()))[:12]
