from tests.browser.walks import NO_SCREEN_OF_THEIR_OWN, WALKS
from tests.views.routes import routes


def test_every_page_and_panel_has_a_state_in_the_accessibility_walks():
    listed = [*(walk.routes for walk in WALKS.values()), *NO_SCREEN_OF_THEIR_OWN.values()]
    assert set(" ".join(listed).split()) == {route.name for route in routes() if "GET" in route.methods}
