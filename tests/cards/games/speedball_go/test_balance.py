"""Which cards the balance report measures, how it deals them, and which count as taken."""

from random import Random

import pytest

from cards.engine.events import Setup
from cards.games.speedball_go.balance import measured, taken, trial
from cards.games.speedball_go.catalogue import Options
from tests.cards.games.speedball_go.court import BOOST, FAST, SOLO, Court, side
from tests.cards.games.speedball_go.printed import attribute, card, player, squad

ATTRIBUTES = [attribute(key=f"A{n}") for n in range(1, 7)]
FIELD = card("field", "F1")


def trials(count, focus=None):
    setup = Setup(2, Options(), (*squad(), player("P31"), *ATTRIBUTES, FIELD))
    return [trial(setup, number, focus, Random(number)) for number in range(count)]


@pytest.mark.parametrize(("mode", "keys"), [("simple", ["F1"]), ("energy", ["A1", "F1"])])
def test_fields_are_measured_and_the_attributes_that_the_mode_allows(mode, keys):
    cards = [player(), attribute(modes=["energy"]), FIELD]
    assert [each.key for each in measured(Options(mode), cards)] == keys


def test_each_side_leaves_up_to_two_slots_of_a_kind_empty_and_the_athletes_vary():
    dealt = trials(40)
    for given in zip(*(each.given for each in dealt), strict=True):
        counts = {(len(set(keys) - {"F1"}), "F1" in keys) for keys in given}
        assert counts == {(count, field) for count in (3, 4, 5) for field in (False, True)}
    assert len({each.setup.decks[0].cards[:30] for each in dealt}) == 40


def test_a_card_on_trial_takes_the_slot_of_a_peer_or_an_empty_one():
    sizes = {
        tuple(len(set(keys) - {"F1"}) for keys in each.given) for each in trials(20, ATTRIBUTES[0])
    }
    assert sizes == {(5, 5), (5, 4)}


def test_a_card_counts_as_taken_once_it_is_played_from_the_hand():
    court = Court(SOLO, side(BOOST), side(FAST)).answer(1, card="F2")
    assert [each for each in taken(court.board) if each[0][0] != "P"] == [
        ("A1", False),
        ("F2", True),
    ]
