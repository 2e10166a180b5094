"""The stream of chance. The vectors of docs/fairness.md were worked out with Node's `crypto`."""

import dataclasses
from hashlib import sha256

import pytest

from cards.engine.chance import Chance, commitment, match_key
from tests.cards.engine import toy
from tests.cards.engine.sitting import KEY as SITTING_KEY
from tests.cards.engine.sitting import Sitting

SEED = bytes(range(32))
KEY = bytes.fromhex("8504aedd553b72ed509e90d37bd2a220223f9bd85c3110029ec3d58ecef0913d")


def test_the_commitment_is_the_hash_of_the_seeds_bytes():
    assert commitment(SEED) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def test_the_key_mixes_the_seed_with_each_seats_text():
    assert match_key(SEED, ["häst", ""]) == KEY


def test_text_moved_from_one_seat_to_another_gives_another_key():
    splits = (["ab", ""], ["a", "b"], ["", "ab"], ["ab", "", ""])
    assert len({match_key(SEED, texts) for texts in splits}) == 4


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (0, "b06c22ba 71486320 a7baaa29 828f7087 77e4a827 bed90ca2 d21becb5 ed618161 9309d61c"),
        (1, "c8362125 f8fb3b1f"),
    ],
)
def test_each_step_has_its_own_words(step, words):
    chance = Chance(KEY, step)
    assert [f"{chance.below(2**32):08x}" for _ in words.split()] == words.split()


def test_a_number_below_a_bound_is_a_words_remainder():
    chance = Chance(KEY, 0)
    assert [chance.below(6) for _ in range(10)] == [0, 4, 3, 1, 5, 2, 3, 5, 2, 4]


def test_words_that_would_favour_low_numbers_are_skipped():
    chance = Chance(KEY, 0)
    drawn = [chance.below(2**31 + 1) for _ in range(4)]
    assert drawn == [1900569376, 2011473959, 1542744907, 401411184]


def test_the_first_word_that_is_skipped_is_the_last_whole_multiple_of_the_bound():
    assert Chance(KEY, 0).below(0xB06C22BA + 1) == 0xB06C22BA
    assert Chance(KEY, 0).below(0xB06C22BA) == 0x71486320


def test_blocks_are_numbered_from_zero_for_as_long_as_a_step_draws():
    chance = Chance(KEY, 5)
    drawn = b"".join(chance.below(2**32).to_bytes(4) for _ in range(4 * 8))
    assert drawn == b"".join(
        sha256(KEY + bytes([0, 0, 0, 5, 0, 0, 0, n])).digest() for n in range(4)
    )


def test_a_pick_is_the_item_at_a_number_below_their_count():
    chance = Chance(KEY, 0)
    assert [chance.pick("ABCDEF") for _ in range(3)] == ["A", "E", "D"]


@pytest.mark.parametrize(("step", "order"), [(0, "DACJHGFIBE"), (1, "AFCDBGHIEJ")])
def test_a_shuffle_swaps_from_the_last_item_down(step, order):
    assert "".join(Chance(KEY, step).shuffled("ABCDEFGHIJ")) == order


def test_a_commands_step_is_one_more_than_the_answers_expiries_and_departures_before_it():
    drawn = []

    def decide(table, move):
        drawn.append(table.chance.below(2**32))
        toy.decide(table, move)

    table = Sitting("two", "two", "two", "two", game=dataclasses.replace(toy.TOY, decide=decide))
    table.answer(0)
    table.resign(3)
    table.expire(1)
    table.answer(2)
    table.expire(0, 1)
    table.answer(2, "two")

    first, third, fourth, fifth, seventh = (Chance(SITTING_KEY, n) for n in (1, 3, 4, 5, 7))
    assert drawn == [each.below(2**32) for each in (first, third, fourth, fifth, fifth, seventh)]
