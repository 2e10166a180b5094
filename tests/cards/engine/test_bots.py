"""The random bot, and what any bot is given in a playout."""

import dataclasses
import pickle
from collections import Counter
from random import Random
from unittest.mock import Mock

import msgspec
import pytest

from cards.engine.bots import random_bot
from cards.engine.commands import InvalidAnswer
from cards.engine.decks import Deck, DeckRules
from cards.engine.playout import BotFault, new_setup, play_out
from cards.engine.prompts import Choice, Option, Prompt
from tests.cards.engine import toy

ABC = tuple(Option(letter, letter) for letter in "abc")
DRAWS = 6000


@pytest.mark.parametrize(
    ("least", "most", "chances"),
    [
        (1, 1, dict.fromkeys("abc", 1 / 3)),
        (0, 1, dict.fromkeys(["", *"abc"], 1 / 4)),
        (3, 3, dict.fromkeys(["abc", "acb", "bac", "bca", "cab", "cba"], 1 / 6)),
        (
            1,
            2,
            dict.fromkeys("abc", 1 / 6)
            | dict.fromkeys(["ab", "ac", "ba", "bc", "ca", "cb"], 1 / 12),
        ),
    ],
)
def test_the_random_bot_picks_evenly(least, most, chances):
    prompt, rng = Prompt("0-1", "test", "", (Choice("x", least, most, True, ABC),), {}), Random(1)
    seen = Counter("".join(random_bot(None, prompt, {}, rng)["x"]) for _ in range(DRAWS))
    assert seen.keys() == chances.keys()
    for answer, chance in chances.items():
        standard_error = (DRAWS * chance * (1 - chance)) ** 0.5
        assert abs(seen[answer] - DRAWS * chance) < 4 * standard_error


def play(*bots):
    return play_out(toy.TOY, toy.TOY.starter_cards(), bots, {"rounds": 2}, b"seed")


def test_a_bot_gets_only_its_seats_view_its_prompt_and_the_catalogue():
    calls = []

    def spy(view, prompt, cards, rng):
        calls.append(
            (type(view), [hand is not None for hand in view.hands], prompt.id, dict(cards))
        )
        return prompt.default

    assert play(random_bot, spy, random_bot).result.reason == "completed"
    assert calls == [(toy.View, [False, True, False], f"1-{n}", toy.CARDS) for n in (1, 2, 3, 4)]


def test_what_one_bot_draws_changes_neither_the_deal_nor_another_bot():
    def lazy(view, prompt, cards, rng):
        return prompt.default

    def fidget(view, prompt, cards, rng):
        rng.randbytes(100)
        return prompt.default

    assert play(lazy, random_bot) == play(fidget, random_bot)


@pytest.mark.parametrize(
    ("does", "fault"),
    [
        (ValueError("oops"), "raised ValueError('oops') on the 'cheer' prompt."),
        (InvalidAnswer("No list."), "gave an illegal answer to the 'cheer' prompt. No list."),
        (
            {"cord": ()},
            "gave an illegal answer to the 'cheer' prompt. This prompt's only choices are: card.",
        ),
    ],
)
def test_a_bots_fault_names_its_seat_and_prompt_even_from_another_process(does, fault):
    with pytest.raises(BotFault) as caught:
        play(random_bot, Mock(side_effect=[does]))
    sent = pickle.loads(pickle.dumps(caught.value))
    assert (sent.seat, sent.fault) == (1, fault)


def test_a_playout_is_refused_with_all_the_faults_of_its_options():
    game = dataclasses.replace(toy.TOY, option_faults=lambda *_: [("/a", "No A."), ("/b", "No B.")])
    with pytest.raises(msgspec.ValidationError, match=r"^No A\. No B\.$"):
        new_setup(game, (), 2, {}, Random(0))


def test_each_seat_gets_a_random_deck_but_in_a_playout_all_get_the_same():
    decks = Mock(DeckRules, mode=str, build=lambda mode, cards, rng: Deck((str(rng.random()),)))
    game, cards = dataclasses.replace(toy.TOY, decks=decks), toy.TOY.starter_cards()
    assert len({deck.cards for deck in new_setup(game, cards, 3, {}, Random(0)).decks}) == 3
    first, *others = play_out(game, cards, [random_bot] * 3, {}, b"seed").setup.decks
    assert others == [first, first]
