from playwright.sync_api import expect

from tests.browser.people import Person


def test_a_player_pastes_an_old_invitation_is_refused_then_let_in(open_page, game):
    seat = game.ysee.seat
    mc, tablet, phone = Person(open_page(game.mc)), Person(open_page(seat)), Person(open_page())
    phone.tap("Rejoindre une table", role="link")
    phone.type("Invitation ou lien", f"Ce soir : https://old.example/join/{game.campaign.invitation} !")
    phone.tap("Ouvrir le lien")
    phone.tap("J’ai déjà une place")
    phone.tap(seat.name)
    code = phone.page.locator(".claim-code").inner_text()
    for each in (mc, tablet):
        expect(each.page.locator(".claim-code")).to_have_text(code)

    tablet.tap("Refuser")
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("Ta demande a été refusée")
    expect(mc.page.locator(".claim")).to_have_count(0)

    phone.tap("Redemander")
    mc.tap("Laisser entrer")
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("Ysée")
    expect(tablet.page.locator(".claim")).to_have_count(0)
