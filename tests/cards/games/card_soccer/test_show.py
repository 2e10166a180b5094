"""How an event is stored, what each viewer is shown of it, and how it is told."""

import msgspec
import pytest

from cards.engine.events import Event
from cards.engine.words import Words
from cards.games.card_soccer import GAME
from cards.games.card_soccer.events import (
    Attacked,
    Defended,
    Drew,
    Kicked,
    Ordered,
    ShootoutBegan,
    Shuffled,
    Tossed,
    TurnBegan,
)
from cards.games.card_soccer.show import DrewShown, OrderedShown, ShuffledShown
from tests.cards.games.card_soccer.pitch import DECK, cards

WORDS = Words(("Home", "Away"), {key: card.name for key, card in DECK.items()})
THREE = cards("volley header sweeper")
KEYS = {"attack": ["volley", "header"], "defence": ["sweeper"]}


def shown(event, *seats):
    return GAME.show(event, frozenset(seats))


def test_nobody_is_shown_the_order_of_the_piles():
    assert shown(Shuffled(THREE), 0, 1) == ShuffledShown()


def test_drawn_cards_are_named_only_to_the_seat_that_drew():
    assert shown(Drew(1, THREE), 1) == DrewShown(1, 2, 1, THREE)
    assert shown(Drew(1, THREE), 0) == shown(Drew(1, THREE)) == DrewShown(1, 2, 1, None)


def test_a_shootout_order_is_shown_only_to_the_seat_that_gave_it():
    assert shown(Ordered(1, THREE), 1) == OrderedShown(1, THREE)
    assert shown(Ordered(1, THREE), 0) == shown(Ordered(1, THREE)) == OrderedShown(1, None)


@pytest.mark.parametrize(
    ("event", "name", "fields"),
    [
        (Shuffled(THREE), "shuffled", {"piles": KEYS}),
        (Drew(1, THREE), "drew", {"seat": 1, "cards": KEYS}),
        (Tossed(1), "tossed", {"winner": 1}),
        (TurnBegan(7, 1), "turn_began", {"number": 7, "attacker": 1}),
        (Attacked(1, "header"), "attacked", {"seat": 1, "card": "header"}),
        (
            Defended(0, "sweeper", True, False),
            "defended",
            {"seat": 0, "card": "sweeper", "chosen": True, "goal": False},
        ),
        (ShootoutBegan(2), "shootout_began", {"number": 2}),
        (Ordered(1, THREE), "ordered", {"seat": 1, "rows": KEYS}),
        (
            Kicked(0, "header", "sweeper", False),
            "kicked",
            {"seat": 0, "attack": "header", "defence": "sweeper", "goal": False},
        ),
        (ShuffledShown(), "shuffled", {}),
        (DrewShown(1, 2, 0, None), "drew", {"seat": 1, "attack": 2, "defence": 0, "cards": None}),
        (OrderedShown(1, None), "ordered", {"seat": 1, "rows": None}),
    ],
)
def test_an_event_is_stored_and_shown_under_its_names(event, name, fields):
    assert msgspec.json.decode(msgspec.json.encode(event)) == {"type": name, **fields}


def test_an_event_that_is_not_listed_is_not_shown():
    class Whispered(Event, frozen=True, tag="whispered"):
        card: str

    assert shown(Whispered("header"), 0, 1) is None


@pytest.mark.parametrize(
    ("event", "text"),
    [
        (Shuffled(THREE), "Both piles are shuffled."),
        (Drew(0, THREE), "Home draws Volley, Header and Sweeper."),
        (Drew(1, THREE), "Away draws 2 attack cards and 1 defence card."),
        (Drew(1, cards("sweeper")), "Away draws 1 defence card."),
        (Tossed(1), "Away wins the toss."),
        (TurnBegan(7, 1), "Turn 7: Away has the ball."),
        (Attacked(1, "header"), "Away attacks with Header."),
        (Defended(0, "sweeper", True, False), "Home stops the attack with Sweeper."),
        (Defended(0, "sweeper", False, False), "Sweeper is taken from Home at random. Saved!"),
        (
            Defended(0, "sweeper", False, True),
            "Sweeper is taken from Home at random. Goal for Away!",
        ),
        (ShootoutBegan(2), "The sides are level. Shootout 2 begins."),
        (Ordered(1, THREE), "Away is ready for the kicks."),
        (Kicked(1, "volley", "shirt-tug", True), "Away kicks: Volley against Shirt Tug. Goal!"),
        (Kicked(0, "header", "sweeper", False), "Home kicks: Header against Sweeper. Saved!"),
    ],
)
def test_an_event_is_told_in_a_line_as_seat_zero_saw_it(event, text):
    assert GAME.tell(shown(event, 0), WORDS) == text
