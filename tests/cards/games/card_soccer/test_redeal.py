"""Dealing again what a viewer cannot see."""

from random import Random

import pytest

from cards.games.card_soccer import GAME
from tests.cards.games.card_soccer.pitch import DECK, Pitch


def redeals(pitch, *seats):
    return [GAME.redeal(pitch.board, frozenset(seats), (), Random(seed)) for seed in range(20)]


def test_the_other_hand_and_the_piles_are_dealt_again_and_the_viewers_hand_is_not():
    pitch = Pitch()
    boards = redeals(pitch, 0)
    assert {board.hands[0] for board in boards} == {pitch.board.hands[0]}
    assert len({board.hands[1] for board in boards}) == 20


def test_the_piles_are_dealt_again_even_for_a_viewer_of_both_hands():
    assert len({board.piles for board in redeals(Pitch(), 0, 1)}) == 20


def test_the_new_deal_owes_nothing_to_where_the_hidden_cards_lay():
    one, other = (Pitch().open_play("header", held) for held in ("sweeper", "shirt-tug"))
    assert redeals(one, 0) == redeals(other, 0)


def test_a_defender_who_was_asked_still_holds_a_stronger_card():
    pitch = Pitch(edits={"sweeper": {"strength": 4}}).open_play("volley", "sweeper shirt-tug")
    hands = [board.hands[1].defence for board in redeals(pitch.answer(0, card="volley"), 0)]
    assert all("sweeper" in hand for hand in hands)
    assert len(set(hands)) > 1


def test_a_secret_shootout_order_is_dealt_again_for_all_but_its_seat():
    pitch = Pitch().level().play_at_random(0)
    assert len({board.shootout.rows[0] for board in redeals(pitch, 1)}) == 20
    assert {board.shootout.rows for board in redeals(pitch, 0)} == {pitch.board.shootout.rows}


@pytest.mark.parametrize(
    "reach",
    [
        lambda pitch: pitch,
        lambda pitch: pitch.open_play("header", "sweeper").answer(0, card="header"),
        lambda pitch: pitch.level().play_at_random(0),
    ],
    ids=["at the toss", "with an attack on the table", "with one seat's rows laid out"],
)
def test_a_new_deal_keeps_every_card_and_looks_the_same(reach):
    pitch = reach(Pitch())
    for board in redeals(pitch):
        assert sorted(GAME.census(board)) == sorted(DECK)
        assert GAME.view(board, frozenset()) == pitch.view()
