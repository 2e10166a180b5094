"""The deal, the toss, open play, the Treener and the final whistle."""

from collections import Counter

import pytest

from cards.engine.commands import Expire, InvalidAnswer, Resign
from cards.games.card_soccer import GAME
from cards.games.card_soccer.board import Cards, Turn
from cards.games.card_soccer.events import Attacked, Defended, Drew, Shuffled, Tossed, TurnBegan
from tests.cards.games.card_soccer.pitch import DECK, Pitch

SEEDS = range(20)
ONE_TWO_THREE = "shirt-tug body-block sweeper"


def test_the_game_is_for_two_seats():
    assert list(GAME.seats) == [2]


def test_the_two_piles_are_shuffled_apart():
    deals = [Pitch(seed).happened(Shuffled)[0].piles for seed in SEEDS]
    assert len({piles.attack for piles in deals}) == len({piles.defence for piles in deals}) == 20
    for piles in deals:
        assert [DECK[key].kind for key in piles.attack] == ["attack"] * 20
        assert [DECK[key].kind for key in piles.defence] == ["defence"] * 20


def test_each_seat_draws_three_of_each_kind_from_the_same_two_piles():
    pitch = Pitch()
    piles = pitch.happened(Shuffled)[0].piles
    assert pitch.board.hands == (
        Cards(piles.attack[:3], piles.defence[:3]),
        Cards(piles.attack[3:6], piles.defence[3:6]),
    )
    assert pitch.board.piles == Cards(piles.attack[6:], piles.defence[6:])


def test_a_coin_decides_which_seat_is_asked_first():
    pitches = [Pitch(seed) for seed in SEEDS]
    outcomes = {(p.happened(Tossed)[0].winner, *p.state.waiting_on) for p in pitches}
    assert outcomes == {(0, 0), (1, 1)}


@pytest.mark.parametrize("attacker", [0, 1])
def test_the_toss_winner_chooses_who_attacks_first(attacker):
    pitch = Pitch()
    pitch.answer(pitch.board.toss_winner, attacker=str(attacker))
    assert pitch.state.waiting_on == [attacker]
    assert pitch.prompt(attacker).kind == "attack"


def test_a_toss_winner_who_runs_out_of_time_attacks_first():
    for pitch in map(Pitch, SEEDS):
        winner = pitch.board.toss_winner
        pitch.send(Expire((pitch.prompt(winner).id,)))
        assert pitch.board.phase == Turn(1, attacker=winner)


def test_a_turn_opens_with_any_attack_card_in_hand():
    pitch = Pitch().open_play("volley header long-ball offside-trap", ONE_TWO_THREE)
    assert pitch.offered(0) == ["header", "long-ball", "volley"]


def test_a_defender_with_stronger_cards_chooses_among_them():
    pitch = Pitch().open_play("long-ball", ONE_TWO_THREE).answer(0, card="long-ball")
    assert pitch.state.waiting_on == [1]
    assert (pitch.prompt(1).kind, pitch.prompt(1).card) == ("defend", "long-ball")
    assert pitch.offered(1) == ["body-block", "sweeper"]


def test_a_defender_with_only_one_stronger_card_is_still_asked():
    pitch = Pitch().open_play("header", ONE_TWO_THREE).answer(0, card="header")
    assert (pitch.prompt(1).kind, pitch.offered(1)) == ("defend", ["sweeper"])


@pytest.mark.parametrize("card", ["", "shirt-tug", "body-block"])
def test_a_defender_with_a_stronger_card_must_play_it(card):
    pitch = Pitch().open_play("header", ONE_TWO_THREE).answer(0, card="header")
    with pytest.raises(InvalidAnswer):
        pitch.answer(1, card=card)


def test_a_stronger_defence_card_means_no_goal():
    pitch = Pitch().open_play("header", ONE_TWO_THREE).answer(0, card="header")
    pitch.answer(1, card="sweeper")
    assert pitch.happened(Defended) == [Defended(1, "sweeper", chosen=True, goal=False)]
    assert pitch.board.goals == (0, 0)


def test_without_a_stronger_card_it_is_a_goal_and_the_defender_is_not_asked():
    pitch = Pitch().open_play("volley", "shirt-tug body-block").answer(0, card="volley")
    assert pitch.board.goals == (1, 0)
    assert pitch.prompt(1).kind == "attack"
    assert [(event.chosen, event.goal) for event in pitch.happened(Defended)] == [(False, True)]


def test_in_open_play_equal_strength_is_a_goal():
    pitch = Pitch().open_play("header", "body-block").answer(0, card="header")
    assert pitch.board.goals == (1, 0)


def test_a_goal_costs_the_defender_a_random_defence_card_face_up():
    pitches = [Pitch(seed).open_play("volley", ONE_TWO_THREE) for seed in SEEDS]
    lost = {pitch.answer(0, card="volley").view().played.defence for pitch in pitches}
    assert lost == {("shirt-tug",), ("body-block",), ("sweeper",)}


def test_a_seat_that_runs_out_of_time_plays_its_first_card_in_key_order():
    pitch = Pitch().open_play("volley long-ball toe-poke", "sweeper shirt-tug body-block")
    for seat in (0, 1):
        pitch.send(Expire((pitch.prompt(seat).id,)))
    assert pitch.board.played == Cards(("long-ball",), ("body-block",))


def test_cards_are_compared_by_strength_not_logos():
    edits = {"shirt-tug": {"strength": 9}, "sweeper": {"strength": 1}}
    pitch = Pitch(edits=edits).open_play("header", ONE_TWO_THREE).answer(0, card="header")
    assert pitch.offered(1) == ["shirt-tug"]


def test_both_cards_of_a_turn_are_set_aside_and_replaced():
    pitch = Pitch().open_play("header volley", "sweeper shirt-tug")
    pitch.answer(0, card="header").answer(1, card="sweeper")
    assert pitch.board.played == Cards(("header",), ("sweeper",))
    # The builder leaves the piles in key order.
    assert pitch.board.hands == (
        Cards(attack=("volley", "back-heel")),
        Cards(attack=("cutback",), defence=("shirt-tug", "body-block")),
    )


def test_against_the_treener_a_random_card_is_played_and_no_second_is_lost():
    outcomes = set()
    for seed in SEEDS:
        pitch = Pitch(seed).open_play("treener", ONE_TWO_THREE).answer(0, card="treener")
        outcomes.add((*pitch.board.played.defence, pitch.board.goals))
        assert len(pitch.board.hands[1].defence) == 3
    assert outcomes == {("shirt-tug", (1, 0)), ("body-block", (1, 0)), ("sweeper", (0, 0))}


@pytest.mark.parametrize(
    ("defence", "strength", "goal"),
    [("shirt-tug", 9, True), ("body-block", 9, True), ("sweeper", 1, False)],
)
def test_the_treener_beats_one_or_two_logos_whatever_the_strengths(defence, strength, goal):
    pitch = Pitch(edits={defence: {"strength": strength}}).open_play("treener", defence)
    pitch.answer(0, card="treener")
    assert pitch.happened(Defended) == [Defended(1, defence, chosen=False, goal=goal)]


@pytest.mark.parametrize("seed", range(4))
def test_attacks_alternate_for_twenty_turns(seed):
    pitch = Pitch(seed)
    pitch.answer(pitch.board.toss_winner, attacker=str(seed % 2)).play_out()
    turns = [(turn.number, turn.attacker) for turn in pitch.happened(TurnBegan)]
    assert turns == [(n + 1, (seed + n) % 2) for n in range(20)]


@pytest.mark.parametrize("seed", range(4))
def test_open_play_uses_every_card_exactly_once(seed):
    played = Counter(event.card for event in Pitch(seed).play_out().happened(Attacked | Defended))
    assert played == dict.fromkeys(DECK, 1)


def test_nothing_is_drawn_once_the_piles_are_empty():
    pitch = Pitch().play_at_random()
    while pitch.board.turn.number < 15:
        pitch.play_at_random()
    assert pitch.board.piles == Cards()
    assert len(pitch.happened(Drew)) == 2 + 14 * 2
    while pitch.board.turn.number < 20:
        pitch.play_at_random()
    assert len(pitch.happened(Drew)) == 2 + 14 * 2


@pytest.mark.parametrize(
    ("before", "standings"),
    [((3, 3), [(1, 4, None), (2, 3, None)]), ((2, 5), [(2, 3, None), (1, 5, None)])],
)
def test_when_the_cards_run_out_the_most_goals_win(before, standings):
    pitch = Pitch().last_turn("volley", "shirt-tug", goals=before).answer(0, card="volley")
    assert pitch.state.result.reason == "completed"
    assert pitch.standings() == standings


def test_a_seat_that_resigns_loses_though_it_leads():
    pitch = Pitch().last_turn("volley", "shirt-tug", goals=(5, 1)).send(Resign(0))
    assert pitch.state.result.reason == "abandoned"
    assert pitch.standings() == [(2, 5, None), (1, 1, None)]
