"""Which Plays the balance report measures, and the Supply that it tries them in."""

from random import Random

from msgspec.structs import replace

from cards.engine.events import Setup
from cards.games.sports_fan import GAME
from cards.games.sports_fan.balance import measured, trial
from cards.games.sports_fan.catalogue import Options

CARDS = {card.key: card for card in GAME.starter_cards()}
UPDATE = replace(CARDS["blitz"], key="blitz-1")
ALL = (*CARDS.values(), UPDATE)
OTHERS = [key for key, card in CARDS.items() if card.kind == "play" and key != "blitz"]


def keys(*picks):
    return {play.key for play in measured(Options(plays=picks), ALL)}


def test_eight_picks_leave_room_to_measure_every_play_in_its_newest_version():
    assert keys(*OTHERS[:8]) == {*OTHERS, "blitz-1"}


def test_nine_picks_are_measured_alone_whichever_version_they_name():
    assert keys("blitz", *OTHERS[:8]) == {"blitz-1", *OTHERS[:8]}


def test_a_play_that_is_picked_in_one_version_and_tried_in_another_has_one_pile():
    options = trial(Setup(2, Options(plays=("blitz",)), ALL), 0, UPDATE, Random(0)).setup.options
    assert GAME.option_faults(options, ALL) == []
    assert "blitz-1" in GAME.settle(options, ALL, Random(0)).plays
