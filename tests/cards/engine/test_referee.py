"""Prompts, expiries and departures, as they are in every game."""

import dataclasses

import pytest
from msgspec.structs import replace

from cards.engine import referee, showing
from cards.engine.commands import Answer, Expire, InvalidAnswer, OutOfPlay, PromptClosed
from cards.engine.events import Answered, Expired, Left, StartedShown, Withdrawn
from cards.engine.game import SPECTATOR, Viewer
from tests.cards.engine import toy
from tests.cards.engine.sitting import KEY, Sitting


def test_seats_count_from_zero_and_are_asked_even_when_they_can_only_pass():
    table = Sitting("one", "two", "three")
    asked = []
    for _ in range(3):
        [seat] = table.state.waiting_on
        asked.append((seat, table.prompt(seat).choices[0].max))
        table.answer(seat)
    assert asked == [(0, 1), (1, 0), (2, 0)]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1)])
def test_simultaneous_prompts_are_answered_in_any_order(order):
    table = Sitting("two", "five", "three").to_bids()
    prompts = [table.prompt(seat) for seat in range(3)]
    for seat in order:
        table.send(Answer(seat, prompts[seat].id, prompts[seat].default))
    assert table.state.board.points == (0, 10, 0)


def test_others_learn_that_a_secret_prompt_was_answered_but_not_how():
    events = Sitting("two", "five").to_bids().answer(0, "two")
    assert showing.shown(toy.TOY, events, Viewer({0})) == [Answered(0, "0-2"), toy.Bid(0, ("two",))]
    assert showing.shown(toy.TOY, events, Viewer({1})) == [Answered(0, "0-2"), toy.Bid(0, ())]


def test_the_start_is_shown_without_the_cards_in_use():
    events = referee.start(toy.TOY, Sitting("one", "one").state.setup, KEY).events
    assert showing.show(toy.TOY, events[0], SPECTATOR) == StartedShown(rules=1, seats=2)


def test_a_seat_that_is_not_waited_on_has_no_prompt():
    assert Sitting("one", "two").prompt(1) is None


def test_a_seats_own_old_prompt_is_closed():
    table = Sitting("one", "two").to_bids()
    with pytest.raises(PromptClosed, match="That prompt is closed"):
        table.send(Answer(0, "0-1", {"card": ()}))


@pytest.mark.parametrize(
    "prompt",
    ["1-1", "1-2", "0-3", "0-0", "0-01", "0-1\n", "", "0-" + "9" * 5000],
    ids=lambda text: repr(text[:6]),
)
def test_a_prompt_that_was_never_the_seats_is_an_invalid_answer(prompt):
    table = Sitting("two", "two").to_bids()
    with pytest.raises(InvalidAnswer, match="no such prompt"):
        table.send(Answer(0, prompt, {"card": ("two",)}))


def test_an_expiry_passes_where_passing_is_legal():
    table = Sitting("one", "two")
    table.expire(0)
    assert (table.state.board.points, table.state.waiting_on) == ((0, 0), [1])


def test_an_expiry_otherwise_takes_the_top_option():
    table = Sitting("two", "two").to_bids()
    hands = (("two", "five", "three"), ("two",))
    table.state = replace(table.state, board=replace(table.state.board, hands=hands))
    assert table.expire(0) == [Expired(0, "0-2"), toy.Bid(0, ("five",))]


def test_an_expiry_plays_the_games_own_default_where_it_names_one():
    def question(*asked):
        return replace(toy.question(*asked), default={"card": ("one.3",)})

    table = Sitting("one", "two", game=dataclasses.replace(toy.TOY, question=question))
    table.expire(0)
    assert table.state.board.points == (1, 0)


def test_of_an_answer_and_an_expiry_only_the_first_counts():
    table = Sitting("two", "three").to_bids()
    table.answer(0, "two")
    with pytest.raises(PromptClosed, match="Only open prompts"):
        table.send(Expire(("0-2", "1-2")))
    table.expire(1)
    with pytest.raises(PromptClosed):
        table.send(Answer(1, "1-2", {"card": ("three",)}))


def miss(table, late, times):
    """Play on until the late seats have let this many prompts expire, together where they can."""
    while min(table.state.tallies[seat].missed for seat in late) < times:
        if others := [seat for seat in table.state.waiting_on if seat not in late]:
            table.answer(others[0], *table.prompt(others[0]).default["card"])
        else:
            events = table.expire(*table.state.waiting_on)
    return events


def test_the_third_expiry_in_a_row_forfeits_the_seat():
    table = Sitting("five", "two", rounds=3)
    miss(table, [0], 2)
    assert table.state.playing == [0, 1]
    assert table.expire(0)[:2] == [Expired(0, "0-3"), Left((0,), "forfeited")]
    assert (table.state.result.reason, table.places) == ("abandoned", [2, 1])


def test_an_answer_starts_the_count_of_expiries_again():
    table = Sitting("five", "two", rounds=3)
    miss(table, [0], 2)
    table.answer(0)
    miss(table, [0], 2)
    assert table.state.playing == [0, 1]


@pytest.mark.parametrize(
    ("cards", "places"),
    [(("five", "two"), [1, 1]), (("five", "three", "two"), [2, 2, 1])],
)
def test_seats_that_forfeit_together_share_a_place_even_as_the_last(cards, places):
    table = Sitting(*cards, rounds=3).to_bids()
    assert Left((0, 1), "forfeited") in miss(table, [0, 1], 3)
    assert (table.state.result.reason, table.places) == ("abandoned", places)


def test_a_seat_that_expires_beside_a_forfeit_still_plays_its_default():
    table = Sitting("five", "four", "two", rounds=2).to_bids()
    miss(table, [0], 2)
    table.to_bids().answer(2, "two")
    events = table.expire(0, 1)
    assert Left((0,), "forfeited") in events
    assert [event.seat for event in events if isinstance(event, toy.Bid)] == [1]
    assert (table.state.result.reason, table.places[0]) == ("completed", 3)


def test_a_seat_that_leaves_is_placed_below_any_that_leaves_later():
    table = Sitting("five", "four", "two", "three", rounds=2).to_bids()
    for seat in range(4):
        table.answer(seat, *table.prompt(seat).default["card"])
    table.resign(0)
    table.resign(3)
    table.to_end()
    assert table.state.result.standings[0].score == 10
    assert (table.state.result.reason, table.places[0], table.places[3]) == ("completed", 4, 3)


def test_the_game_goes_on_when_the_only_seat_waited_on_leaves():
    table = Sitting("five", "two", "three").to_bids()
    table.answer(1, "two")
    table.answer(2, "three")
    assert table.resign(0)[:2] == [Withdrawn(0, "0-2"), Left((0,), "resigned")]
    assert (table.state.result.reason, table.places) == ("completed", [3, 2, 1])


def test_the_last_seat_left_wins_whatever_the_score():
    table = Sitting("one", "two")
    table.answer(0, "one")
    table.resign(0)
    assert (table.state.board.points, table.places, table.state.prompts) == ((1, 0), [2, 1], ())


def test_a_seat_cannot_resign_twice_or_after_the_end():
    table = Sitting("one", "two", "three")
    table.resign(2)
    with pytest.raises(OutOfPlay, match="no longer playing"):
        table.resign(2)
    with pytest.raises(OutOfPlay):
        table.to_end().resign(0)


@pytest.mark.parametrize("events", [[], [toy.Called(0)]])
def test_events_that_lack_a_start_cannot_be_folded(events):
    with pytest.raises(ValueError, match="must begin with its start"):
        referee.fold(toy.TOY, events)
