"""What the MC may paste. Nothing here makes a request."""

import pytest
from django.core.exceptions import ValidationError

from sheets.forms.discord import read_address
from tests.discord.stand_in import HOOK, OTHER_HOOK, TOKEN, URL

PATH = f"/api/webhooks/{HOOK}/{TOKEN}"


@pytest.mark.parametrize(
    "pasted",
    [
        *(URL, f"  {URL}\r\n", f"\ufeff{URL}\u200b", f"{URL}/", f"{URL}?wait=true", f"{URL}/github"),
        *(f"<{URL}>", f"« {URL} »", f"`{URL}`", f"||{URL}||", f"[ici]({URL})", f"Voilà :\u00a0{URL}. Merci"),
        *(f"{URL} {URL}", f"WEBHOOK={URL}", URL.replace("_", "\\_"), URL.replace("/", "\\/")),
        *(f"discord.com{PATH}", f"Https://Discord.com{PATH}", f"http://discord.com{PATH}"),
        *(f"https://{host}{PATH}" for host in ("discordapp.com", "ptb.discord.com", "canary.discord.com")),
        URL.replace("/api/", "/api/v10/"),
    ],
)
def test_an_address_is_read_however_it_was_pasted(pasted):
    assert read_address(pasted) == (HOOK, TOKEN, "")


@pytest.mark.parametrize("query", ["thread_id=42", "wait=true&thread_id=42", "wait=true&amp;thread_id=42"])
def test_a_thread_is_kept(query):
    assert read_address(f"{URL}?{query}").thread == "42"


@pytest.mark.parametrize(
    ("pasted", "said"),
    [
        *(
            (f"{origin}{PATH}", "n’est pas l’adresse")
            for origin in (
                *("https://example.org", "https://discord.com.example.org", "https://notdiscord.com"),
                *("https://discord.com@example.org", "https://me@discord.com", "https://discord.com:8443"),
                *("https://example.org/discord.com", "https://example.org/?to=https://discord.com"),
                *("ftp://discord.com", "https://dıscord.com", "https://cdn.discord.com", ""),
            )
        ),
        (f"https://discord.com/api/webhooks/{HOOK}", "coupée"),
        (f"{URL[:-9]}…", "coupée"),
        (f"{URL}/../../users", "coupée"),
        (f"{URL}/messages/1", "coupée"),
        (f"{URL}%2F", "coupée"),
        (f"{URL}?thread_id=ici", "en chiffres"),
        (f"{URL} {URL.replace(HOOK, OTHER_HOOK)}", "plusieurs"),
        ("https://discord.gg/brumes", "invitation"),
        ("https://discord.com/channels/1/2", "lien d’un salon"),
    ],
)
def test_anything_else_is_refused_without_being_repeated(pasted, said):
    with pytest.raises(ValidationError, match=said) as refusal:
        read_address(pasted)
    assert TOKEN[:12] not in str(refusal.value)
