"""What each viewer sees of the table."""

import msgspec

from cards.engine import referee
from cards.games.card_soccer import GAME
from tests.cards.games.card_soccer.pitch import Pitch


def as_json(view):
    return msgspec.json.decode(msgspec.json.encode(view))


def test_a_seat_sees_the_table_and_only_its_own_hand():
    pitch = Pitch().open_play("volley header chip-shot", "sweeper shirt-tug")
    pitch.answer(0, card="header")
    own = {"attack": 2, "defence": 0, "cards": {"attack": ["chip-shot", "volley"], "defence": []}}
    other = {"attack": 1, "defence": 2, "cards": None}
    assert as_json(pitch.view(0)) == {
        "phase": "open_play",
        "toss_winner": pitch.board.toss_winner,
        "turn": {"number": 1, "attacker": 0, "card": "header"},
        "shootout": None,
        "sides": [
            {"seat": 0, "goals": 0, "penalties": 0, "hand": own, "rows": None},
            {"seat": 1, "goals": 0, "penalties": 0, "hand": other, "rows": None},
        ],
        "piles": {"attack": 16, "defence": 18, "cards": None},
        "played": {"attack": [], "defence": []},
        "kicks": [],
    }


def test_before_the_shuffle_all_forty_cards_lie_in_the_piles():
    board = referee.fold(GAME, Pitch().events[:1]).board
    assert as_json(GAME.view(board, frozenset()).piles) == {
        "attack": 20,
        "defence": 20,
        "cards": None,
    }


def test_there_is_no_turn_until_the_toss_winner_has_chosen():
    view = Pitch().view()
    assert (view.phase, view.turn, view.shootout) == ("toss", None, None)


def test_a_game_won_in_open_play_ends_on_its_last_turn_with_no_card_on_the_table():
    pitch = Pitch().last_turn("volley", "shirt-tug", goals=(4, 4)).answer(0, card="volley")
    view = as_json(pitch.view())
    assert pitch.state.result
    assert (view["phase"], view["turn"]) == (
        "open_play",
        {"number": 20, "attacker": 0, "card": None},
    )


def test_the_score_is_kept_in_sight_of_all():
    pitch = Pitch().open_play("volley", "shirt-tug").answer(0, card="volley")
    assert [side.goals for side in pitch.view().sides] == [1, 0]


def test_a_spectator_sees_no_hand():
    assert [side.hand.cards for side in Pitch().view().sides] == [None, None]


def test_a_viewer_of_both_seats_sees_both_hands_but_not_the_piles():
    view = Pitch().view(0, 1)
    assert [len(side.hand.cards.attack) for side in view.sides] == [3, 3]
    assert view.piles.cards is None


def test_a_seat_sees_its_own_order_and_others_only_that_it_was_given():
    pitch = Pitch().level()
    hand = pitch.board.hands[0]
    attack, defence = sorted(hand.attack, reverse=True), sorted(hand.defence, reverse=True)
    pitch.answer(0, attack=" ".join(attack), defence=" ".join(defence))
    assert as_json(pitch.view(0).sides[0].rows.cards) == {"attack": attack, "defence": defence}
    for view in (pitch.view(1), pitch.view()):
        rows = as_json([side.rows for side in view.sides])
        assert rows == [{"attack": 5, "defence": 5, "cards": None}, None]
