"""The order of draws that docs/games/card-soccer.md gives for checking a match."""

import pytest

from cards.engine.chance import Chance
from cards.games.card_soccer.board import Cards
from cards.games.card_soccer.events import Shuffled, Tossed
from tests.cards.games.card_soccer.pitch import DECK, Pitch, cards

pytestmark = pytest.mark.parametrize("seed", range(8))

SORTED = cards(" ".join(sorted(DECK)))


def shuffle(chance):
    return Shuffled(Cards(chance.shuffled(SORTED.attack), chance.shuffled(SORTED.defence)))


def last_step(pitch):
    return Chance(pitch.key, pitch.state.step)


def test_the_start_shuffles_attack_then_defence_from_key_order_and_tosses(seed):
    pitch = Pitch(seed)
    chance = Chance(pitch.key, 0)
    assert pitch.happened(Shuffled | Tossed) == [shuffle(chance), Tossed(chance.below(2))]


@pytest.mark.parametrize("attack", ["volley", "treener"])
def test_a_card_taken_at_random_is_picked_from_key_order(seed, attack):
    pitch = Pitch(seed).open_play(attack, "sweeper body-block shirt-tug").answer(0, card=attack)
    taken = last_step(pitch).pick(["body-block", "shirt-tug", "sweeper"])
    assert pitch.board.played.defence == (taken,)


def test_a_shootout_shuffles_as_the_start_does_and_tosses_once_both_seats_have_ordered(seed):
    pitch = Pitch(seed).level()
    assert pitch.happened(Shuffled | Tossed) == [shuffle(last_step(pitch))]
    pitch.play_at_random(0).play_at_random(1)
    assert pitch.happened(Tossed) == [Tossed(last_step(pitch).below(2))]
