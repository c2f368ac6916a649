import pytest


@pytest.mark.parametrize("name, value", [("theme", "dark"), ("theme", ""), ("tablee_awake", "on")])
def test_a_preference_becomes_a_lasting_cookie_that_scripts_can_read(db, client, name, value):
    cookie = client.post("/preferences", {"name": name, "value": value}).cookies[name]
    assert cookie.value == value
    assert cookie["max-age"] > 365 * 24 * 3600
    assert not cookie["httponly"]


@pytest.mark.parametrize(
    "data", [{}, {"name": "theme", "value": "on"}, {"name": "tablee_device", "value": "on"}]
)
def test_no_other_cookie_or_value_is_set(db, client, data):
    response = client.post("/preferences", data)
    assert response.status_code == 400
    assert not response.cookies
