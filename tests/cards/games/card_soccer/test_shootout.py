"""The shootout, and the extra shootouts that follow a level one."""

import pytest

from cards.engine.commands import Expire, InvalidAnswer, Resign
from cards.games.card_soccer.board import Cards, Kick
from cards.games.card_soccer.events import Kicked, Shuffled, Tossed
from tests.cards.games.card_soccer.pitch import DECK, Pitch, cards

HOME_ATTACK = "volley header one-two long-ball toe-poke"  # 3 2 2 1 1
HOME_DEFENCE = "sweeper safe-hands body-block high-press shirt-tug"  # 3 3 2 2 1
AWAY_DEFENCE = "zonal-marking late-lunge tight-marking interception offside-trap"  # 2 1 2 3 3

HOME = f"{HOME_ATTACK} {HOME_DEFENCE}"  # scores two
AWAY = f"bicycle-kick treener cutback rebound solo-run {AWAY_DEFENCE}"  # 3 3 2 1 1: none
AWAY_DRAWS = f"rebound cutback bicycle-kick treener solo-run {AWAY_DEFENCE}"  # 1 2 3 3 1: two
AWAY_WINS = f"rebound solo-run bicycle-kick treener cutback {AWAY_DEFENCE}"  # 1 1 3 3 2: three


def goals(pitch, seat):
    return [kick.goal for kick in pitch.happened(Kicked) if kick.seat == seat]


def first_shootout(seed=0):
    return Pitch(seed).level()


def extra_shootout(seed=0):
    return Pitch(seed).level().shootout(HOME, AWAY_DRAWS)


every_shootout = pytest.mark.parametrize("reach", [first_shootout, extra_shootout])


def test_a_level_game_goes_to_a_shootout():
    pitch = Pitch().last_turn("volley", "shirt-tug", goals=(2, 3)).answer(0, card="volley")
    assert pitch.state.result is None
    assert (pitch.view().phase, pitch.view().shootout) == ("shootout", 1)


@every_shootout
def test_all_forty_cards_are_shuffled_again_and_each_seat_gets_five_of_each_kind(reach):
    pitch = reach()
    (shuffle,) = pitch.happened(Shuffled)
    assert sorted(shuffle.piles.attack + shuffle.piles.defence) == sorted(DECK)
    assert shuffle.piles != reach(seed=1).happened(Shuffled)[0].piles
    assert [(len(hand.attack), len(hand.defence)) for hand in pitch.board.hands] == [(5, 5)] * 2
    assert pitch.board.played == Cards()


@every_shootout
def test_both_seats_order_both_rows_at_the_same_time(reach):
    pitch = reach()
    for seat in (0, 1):
        choices = [(c.name, c.min, c.max, c.ordered) for c in pitch.prompt(seat).choices]
        assert choices == [("attack", 5, 5, True), ("defence", 5, 5, True)]


@pytest.mark.parametrize("seat", [0, 1])
def test_no_kick_is_taken_until_both_seats_have_ordered(seat):
    pitch = Pitch().level()
    before = pitch.prompt(1 - seat)
    pitch.play_at_random(seat)
    assert pitch.happened(Kicked) == []
    assert pitch.prompt(1 - seat) == before


def test_a_row_must_hold_all_five_cards():
    pitch = Pitch().level()
    hand = pitch.board.hands[0]
    with pytest.raises(InvalidAnswer, match="Pick 5 for 'attack', not 4"):
        pitch.answer(0, attack=" ".join(hand.attack[:4]), defence=" ".join(hand.defence))


@every_shootout
def test_a_toss_decides_who_kicks_first_and_all_ten_kicks_are_taken_in_turn(reach):
    orders = set()
    for seed in range(12):
        pitch = reach(seed).shootout(HOME, AWAY)
        kickers = tuple(kick.seat for kick in pitch.happened(Kicked))
        orders.add((pitch.happened(Tossed)[0].winner, kickers))
    assert orders == {(0, (0, 1) * 5), (1, (1, 0) * 5)}


def test_the_nth_attack_card_meets_the_opponents_nth_defence_card():
    kicks = Pitch().level().shootout(HOME, AWAY).happened(Kicked)
    assert [(kick.attack, kick.defence) for kick in kicks if kick.seat == 0] == [
        ("volley", "zonal-marking"),
        ("header", "late-lunge"),
        ("one-two", "tight-marking"),
        ("long-ball", "interception"),
        ("toe-poke", "offside-trap"),
    ]


@every_shootout
def test_a_stronger_attack_scores_and_an_equal_or_weaker_one_is_saved(reach):
    assert goals(reach().shootout(HOME, AWAY), 0) == [True, True, False, False, False]


@every_shootout
def test_the_treener_is_an_ordinary_card_of_three_logos_in_a_shootout(reach):
    for away, kick in [
        (AWAY, Kicked(1, "treener", "safe-hands", goal=False)),
        (AWAY_WINS, Kicked(1, "treener", "high-press", goal=True)),
    ]:
        assert kick in reach().shootout(HOME, away).events


@pytest.mark.parametrize(
    ("strength", "away", "scored"),
    [
        (4, AWAY, [False, True, False, False, False]),
        (2, AWAY_WINS, [False, False, True, False, True]),
    ],
)
def test_the_treeners_strength_counts_in_a_shootout(strength, away, scored):
    pitch = Pitch(edits={"treener": {"strength": strength}}).level().shootout(HOME, away)
    assert goals(pitch, 1) == scored


@pytest.mark.parametrize(
    ("away", "standings"), [(AWAY, [(1, 4, 2), (2, 4, 0)]), (AWAY_WINS, [(2, 4, 2), (1, 4, 3)])]
)
def test_the_most_penalties_win_and_are_counted_apart_from_the_score(away, standings):
    assert Pitch().level().shootout(HOME, away).standings() == standings


def test_shootouts_repeat_until_one_is_won_and_their_penalties_add_up():
    pitch = Pitch().level().shootout(HOME, AWAY_DRAWS).shootout(HOME, AWAY_DRAWS)
    assert (pitch.state.result, pitch.view().shootout) == (None, 3)
    pitch.shootout(HOME, AWAY_WINS)
    assert pitch.standings() == [(2, 4, 2 + 2 + 2), (1, 4, 2 + 2 + 3)]
    assert [kick.shootout for kick in pitch.view().kicks] == [1] * 10 + [2] * 10 + [3] * 10


def test_a_seat_that_runs_out_of_time_kicks_in_key_order():
    pitch = Pitch().level()
    hand = pitch.board.hands[0]
    pitch.send(Expire((pitch.prompt(0).id, pitch.prompt(1).id)))
    assert [kick.attack for kick in pitch.board.kicks if kick.seat == 0] == sorted(hand.attack)


def test_a_shootout_left_before_its_first_kick_counts_no_penalties():
    pitch = Pitch().level().play_at_random(0).send(Resign(0))
    assert pitch.standings() == [(2, 4, 0), (1, 4, 0)]


def test_everyone_sees_the_kicks_and_each_seats_penalties_and_no_turn():
    pitch = Pitch().level().shootout(HOME, AWAY_WINS)
    view = pitch.view()
    assert (view.turn, [side.penalties for side in view.sides]) == (None, [2, 3])
    assert Kick(1, 0, "volley", "zonal-marking", goal=True) in view.kicks[:2]


def test_the_cards_of_each_kick_are_set_aside_as_played():
    pitch = Pitch().level().shootout(HOME, AWAY)
    assert pitch.board.played.in_key_order() == cards(f"{HOME} {AWAY}").in_key_order()
