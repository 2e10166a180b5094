"""The match page: its prompt panel, and Card Soccer's table."""

import re

from playwright.sync_api import expect

from tests.browser.clicking import answer, play_to_the_end
from tests.client import id_of, play_defaults, seated

MARKUP = "<img src=x> (.*) ليلى"


def first_seat_attacks(match):
    return match["view"]["turn"] and match["view"]["turn"]["attacker"] == 0


def answers_in(user, match):
    return [event["prompt"] for event in user.events(match) if event["type"] == "answered"]


def test_two_browsers_play_a_whole_match_through_a_reload_and_a_spell_offline(new_tab):
    mari, jaan = new_tab(name="Mari"), new_tab(name="Jaan", size="phone")
    users = [mari.user, jaan.user]
    match = seated(users, clock=3600)
    pages = [tab.go(f"match/{id_of(match)}") for tab in (mari, jaan)]

    log = mari.page.get_by_role("log")
    play_to_the_end(*pages, until=lambda: "Turn 4:" in log.inner_text())
    jaan.inspect("card-soccer")
    mari.page.reload()
    expect(log).to_contain_text("Turn 1:")

    jaan.page.context.set_offline(True)
    expect(jaan.page.get_by_text("Connection lost")).to_be_visible()
    play_defaults(match, users, lambda now: now["view"]["turn"]["number"] == 8)
    jaan.page.context.set_offline(False)
    for page in pages:
        expect(page.get_by_text("Turn 8 of 20")).to_be_visible()
    expect(jaan.page.get_by_text("Connection lost")).to_be_hidden()
    play_to_the_end(*pages)

    standings = mari.user.get(match)["result"]["standings"]
    for page, own, other in zip(pages, standings, reversed(standings), strict=True):
        expect(page.locator(".soccer-score")).to_have_text(
            f"{own['score']} \u2013 {other['score']}"
        )
        won = own["place"] == 1
        expect(page.locator(".match-head h2")).to_contain_text("You win!" if won else " wins")
        expect(page.get_by_text("+100 EXP" if won else "+60 EXP")).to_be_visible()
        expect(page.get_by_role("link", name="new pack")).to_have_count(int(won))
        turns = re.findall(r"Turn (\d+):", page.get_by_role("log").inner_text())
        assert turns == [str(number) for number in range(1, 21)]
    jaan.inspect("result")

    for page in pages:
        page.get_by_role("button", name="Rematch").click()
    for page in pages:
        expect(page.locator(".soccer-score")).to_have_text("0 \u2013 0")
    assert mari.page.url == jaan.page.url
    assert id_of(match) not in mari.page.url


def test_a_spectator_sees_names_as_text_no_hands_and_a_resignation(new_tab):
    odd, watcher = new_tab(name=MARKUP), new_tab()
    match = seated([odd.user, odd.user.guest("Jaan")], clock=3600)
    page, watching = (tab.go(f"match/{id_of(match)}") for tab in (odd, watcher))
    expect(watching.get_by_text("You are watching.")).to_be_visible()
    expect(watching.get_by_alt_text("A hidden")).to_have_count(12)

    page.get_by_role("button", name="Resign").click()
    assert odd.user.get(match)["status"] == "playing"
    page.get_by_role("button", name="Yes, resign").click()

    expect(watching.get_by_role("heading", name="Jaan wins")).to_be_visible()
    expect(watching.get_by_role("log")).to_contain_text(f"{MARKUP} resigned")
    expect(watching.locator(".soccer-board .plate").first).to_have_text(MARKUP)
    expect(watching.locator('img[src="x"]')).to_have_count(0)
    expect(page.get_by_text("+0 EXP")).to_be_visible()


def test_the_second_half_of_a_double_click_does_not_answer_the_next_prompt(new_tab):
    tab = new_tab(name="Mari")
    match = seated([tab.user], bots=["random"], clock=3600)
    page = tab.go(f"match/{id_of(match)}")
    first = answer(page)
    expect(page.locator("[data-prompt]")).to_be_visible()

    page.locator(".offered").first.dispatch_event("click", {"detail": 2})
    assert page.locator("[data-prompt]").get_attribute("data-prompt") == "0-2"
    assert [one for one in answers_in(tab.user, match) if one.startswith("0-")] == [first]


def test_an_offered_card_can_be_read_without_being_played_and_played_by_keyboard(new_tab):
    tab = new_tab(name="Mari")
    users = [tab.user, tab.user.guest("Jaan")]
    match = seated(users, clock=3600)
    before = play_defaults(match, users, first_seat_attacks)
    page = tab.go(f"match/{id_of(match)}")
    expect(page).to_have_title(re.compile("^Your move"))

    page.get_by_role("button", name="Read cards").click()
    expect(page.get_by_role("dialog").get_by_role("img")).to_have_count(3)
    page.keyboard.press("Escape")
    assert tab.user.get(match)["seq"] == before["seq"]

    page.locator(".offered").last.press("Enter")
    expect(page).to_have_title(re.compile("^Waiting for Jaan"))
    attacks = [event["card"] for event in tab.user.events(match) if event["type"] == "attacked"]
    assert attacks[-1] == before["view"]["sides"][0]["hand"]["cards"]["attack"][-1]


def test_shootout_rows_are_sent_in_the_order_pressed_even_across_a_reload(new_tab):
    tab = new_tab(name="Mari", size="phone")
    users = [tab.user, tab.user.guest("Jaan")]
    while True:
        match = seated(users, clock=3600)
        state = play_defaults(match, users, lambda now: now["view"]["shootout"])
        if state["status"] == "playing":
            break
    hand = tab.user.get(match)["view"]["sides"][0]["hand"]["cards"]
    rows = {kind: keys[::-1] for kind, keys in hand.items()}
    page = tab.go(f"match/{id_of(match)}")

    for kind, keys in rows.items():
        expect(page.get_by_role("button", name="Confirm")).to_be_disabled()
        for key in keys:
            page.locator(f'[data-key="{kind}/{key}"]').click()
        page.reload()
    expect(page.locator(".badge")).to_have_text(list("5432154321"))
    tab.inspect("shootout")
    page.get_by_role("button", name="Confirm").click()

    expect(page.get_by_role("heading", name="Waiting for Jaan")).to_be_visible()
    assert tab.user.get(match)["view"]["sides"][0]["rows"]["cards"] == rows
    kicks = users[1].answer(match)["view"]["kicks"]
    expect(page.locator(".soccer-kick")).to_have_count(10)
    expect(page.locator(".soccer-goal")).to_have_count(sum(kick["goal"] for kick in kicks))
    tab.inspect("kicks")


def test_a_game_with_no_table_is_played_to_its_end(new_tab):
    tab = new_tab(name="Mari", size="phone")
    tab.without_a_table("speedball-go")
    match = seated([tab.user], "speedball-go", bots=["random"], clock=3600)
    page = tab.go(f"match/{id_of(match)}")
    expect(page.locator(".plain-sides")).to_be_visible()
    tab.inspect("no-table")

    play_to_the_end(page)

    assert tab.user.get(match)["result"]["reason"] == "completed"


def test_a_prompt_with_nothing_to_play_waits_only_while_the_switch_is_off(new_tab):
    tab = new_tab(name="Mari")
    users = [tab.user, tab.user.guest("Jaan")]
    match = seated(users, "speedball-go", clock=3600)
    page = tab.go(f"match/{id_of(match)}")
    page.get_by_label("Pass when I cannot play").uncheck()
    page.goto("about:blank")
    stuck = None
    while not stuck:
        match = seated(users, "speedball-go", clock=3600, options={"mode": "energy"})
        stuck = play_until_nothing_is_offered(match, users)

    tab.go(f"match/{id_of(match)}")
    expect(page.get_by_role("button", name="Continue")).to_be_visible()
    with page.expect_response("**/commands"):
        page.get_by_label("Pass when I cannot play").check()
    assert stuck in answers_in(tab.user, match)


def play_until_nothing_is_offered(match, users):
    """The first seat plays all that it can. Gives its first empty prompt's id, if it has one."""
    while (state := users[0].get(match))["status"] == "playing":
        if not state["prompt"]:
            users[1].answer(match)
            continue
        picks = {
            choice["name"]: [option["id"] for option in choice["options"][: choice["max"]]]
            for choice in state["prompt"]["choices"]
        }
        if not any(picks.values()):
            return state["prompt"]["id"]
        users[0].answer(match, picks)
    return None
