"""Game Setup and the lobby."""

from playwright.sync_api import expect

from tests.browser.test_home import MARKUP, match_on, press, region


def test_sports_fan_goes_from_draft_to_start_with_a_visitor_who_follows_the_link(new_tab):
    host, visitor = new_tab(name=MARKUP), new_tab(size="phone")
    page = host.go("setup/sports-fan")
    match = match_on(page)
    for key in ("blitz", "huddle", "fast-break", "huddle"):
        card = page.locator(f'[data-card="{key}"]')
        was = card.get_attribute("aria-pressed")
        card.click()
        expect(card).not_to_have_attribute("aria-pressed", was)
    expect(card).to_be_focused()
    assert sorted(host.user.get(match)["options"]["plays"]) == ["blitz", "fast-break"]
    expect(page.get_by_role("link", name="Unlock with a subscription")).to_have_count(2)
    press(page, "Fill at random")
    expect(page.get_by_role("heading", name="Plays: 10 of 10 picked")).to_be_visible()
    page.locator('.lobby-pick[aria-pressed="false"]').first.click()
    expect(page.locator("#toasts")).to_contain_text("Put one back first")
    press(page, "3 seats")
    expect(page.get_by_role("button", name="Add a bot")).to_have_count(2)
    page.get_by_role("button", name="Add a bot").last.click()
    press(page, "Swap for Random")
    press(page, "5 minutes")
    host.inspect("setup-sports-fan")

    visitor.page.goto(page.get_by_label("Link to this match").input_value())
    expect(visitor.page.get_by_text(f"{MARKUP} is still setting up")).to_be_visible()
    press(page, "Game Ready")
    press(visitor.page, "Join")
    expect(visitor.page.get_by_text("You are in.")).to_be_visible()
    visitor.inspect("lobby-joined")
    expect(page.get_by_text("Everyone is here.")).to_be_visible()
    press(page, "Start")
    for tab in (host, visitor):
        expect(tab.page.locator(".lobby")).to_have_count(0)
    state = host.user.get(match)
    assert (state["status"], state["clock"]) == ("playing", 300)
    assert [seat["bot"] for seat in state["seats"]] == [None, None, "random"]
    assert {"blitz", "fast-break"} < set(state["options"]["plays"])


def test_a_deck_named_for_one_mode_does_not_stop_the_start_in_another(new_tab):
    tab = new_tab(name="Ada")
    starter = next(deck for deck in tab.user.every("/decks") if deck["mode"] == "simple")
    copied = {key: starter[key] for key in ("game", "mode", "cards", "roles")}
    tab.user.post("/decks", copied | {"name": MARKUP})
    page = tab.go("setup/speedball-go")
    match = match_on(page)
    press(page, MARKUP)
    expect(page.get_by_role("button", name=MARKUP)).to_have_attribute("aria-pressed", "true")
    for name in ("Energy Mode", "Team Finish", "Add a bot"):
        press(page, name)
    expect(page.get_by_text("Strong bot")).to_be_visible()
    tab.inspect("setup-speedball-go")
    press(page, "Game Ready")
    press(page, "Start")
    expect(page.locator(".lobby")).to_have_count(0)
    state = tab.user.get(match)
    assert (state["status"], state["options"]) == ("playing", {"mode": "energy", "sequence": "S2"})


def test_a_host_invites_by_username_and_from_friends_and_may_cancel(new_tab):
    host, guest = new_tab(name="Ada"), new_tab(name="Bo")
    account = {"username": "bo.invited", "password": "a long enough phrase"}
    guest.keep(guest.user.post("/auth/register", account)["token"])
    guest.go("")
    host.user.post("/me/friends", {"player": host.user.guest("Cy").id})
    page = host.go("setup/card-soccer")
    match = match_on(page)
    press(page, "Only the invited")
    press(page, "Invite Cy")
    page.get_by_label("Username").fill("nobody&at=all")
    press(page, "Invite")
    expect(page.get_by_role("alert").filter(has_text="Nobody has that username")).to_be_visible()
    page.get_by_label("Username").fill("bo.invited")
    press(page, "Invite")
    expect(page.get_by_role("button", name="Withdraw")).to_have_count(2)
    press(page, "Game Ready")
    expect(page.get_by_role("button", name="Start")).to_be_disabled()
    host.inspect("lobby-host")

    press(region(guest.page, "Invitations"), "Join")
    assert match_on(guest.page) == match
    expect(page.get_by_role("button", name="Start")).to_be_enabled()
    press(guest.page, "Leave")
    expect(page.get_by_role("button", name="Start")).to_be_disabled()
    press(page, "Cancel match")
    expect(guest.page.get_by_role("heading", name="This match was cancelled")).to_be_visible()
    guest.inspect("lobby-cancelled")


def test_a_rematch_says_that_it_starts_by_itself(new_tab):
    tab = new_tab(name="Ada")
    match = tab.user.create()
    tab.user.guest("Bo").post(f"{match}/join")
    tab.user.post(f"{match}/start")
    tab.user.post(f"{match}/commands", {"resign": True})
    page = tab.go(f"match/{tab.user.post(f'{match}/rematch')['id']}")
    expect(page.get_by_text("Waiting for 1 more. The match starts by itself")).to_be_visible()
    expect(page.get_by_role("listitem").filter(has_text="Bo")).to_contain_text("Invited")
