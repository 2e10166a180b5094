"""The starter deck, the file that it comes from, and the decks that are refused."""

from collections import Counter
from importlib.resources import files

import msgspec
import pytest
from msgspec.structs import replace

from cards.games.card_soccer import GAME
from cards.games.card_soccer.starter import read_deck
from tests.cards.games.card_soccer.pitch import DECK, deck

STARTER = (files("cards.games.card_soccer") / "starter.toml").read_text(encoding="utf-8")


def with_strengths(attack, defence, **others):
    by_kind = {"attack": attack, "defence": defence}
    return deck({k: {"strength": others.get(k, by_kind[c.kind])} for k, c in DECK.items()})


def test_the_deck_is_forty_distinct_cards_twenty_of_each_kind():
    assert Counter(card.kind for card in DECK.values()) == {"attack": 20, "defence": 20}
    assert len({card.name for card in DECK.values()}) == 40


def test_the_treener_is_an_attack_card_with_three_logos():
    treeners = [(card.key, card.kind, card.logos) for card in DECK.values() if card.treener]
    assert treeners == [("treener", "attack", 3)]


def test_starter_attacks_are_mostly_weak_and_defences_mostly_strong():
    assert Counter((card.kind, card.logos) for card in DECK.values() if not card.treener) == {
        ("attack", 1): 10,
        ("attack", 2): 7,
        ("attack", 3): 2,
        ("defence", 1): 3,
        ("defence", 2): 8,
        ("defence", 3): 9,
    }


def test_in_the_starter_deck_strength_equals_logos():
    assert {(card.logos, card.strength) for card in DECK.values()} == {(1, 1), (2, 2), (3, 3)}


@pytest.mark.parametrize(
    ("key", "name", "kind", "logos"),
    [("header", "Header", "attack", 2), ("sweeper", "Sweeper", "defence", 3)],
)
def test_a_catalogue_card_is_flat_with_logos_strength_and_treener(key, name, kind, logos):
    assert msgspec.to_builtins(GAME.face(DECK[key])) == {
        "key": key,
        "name": name,
        "kind": kind,
        "logos": logos,
        "strength": logos,
        "treener": False,
    }


def test_a_deck_needs_twenty_of_each_kind_and_is_told_all_its_faults():
    short = [card for key, card in DECK.items() if key != "treener"]
    assert GAME.card_faults([*short, replace(DECK["sweeper"], key="libero")]) == [
        "The deck needs 20 attack cards, and has 19.",
        "The deck needs 20 defence cards, and has 21.",
        "The deck needs exactly one Treener, and has 0.",
    ]


def test_an_empty_catalogue_is_refused_for_what_it_lacks():
    assert len(GAME.card_faults([])) == 3


@pytest.mark.parametrize(
    ("edits", "fault"),
    [
        ({"volley": {"treener": True}}, "The deck needs exactly one Treener, and has 2."),
        ({"treener": {"logos": 2}}, "The Treener must have 3 logos, and 'treener' has 2."),
        (
            {"treener": {"treener": False}, "sweeper": {"treener": True}},
            "The Treener must be an attack card, and 'sweeper' is not.",
        ),
    ],
)
def test_a_deck_needs_one_treener_an_attack_card_of_three_logos(edits, fault):
    assert GAME.card_faults(deck(edits)) == [fault]


def test_a_deck_in_which_every_penalty_would_score_is_refused():
    (fault,) = GAME.card_faults(with_strengths(attack=3, defence=2))
    assert fault.startswith("Every penalty would score")


@pytest.mark.parametrize("defence", [2, 3])
def test_a_deck_in_which_no_penalty_would_score_is_refused(defence):
    (fault,) = GAME.card_faults(with_strengths(attack=2, defence=defence))
    assert fault.startswith("No penalty would score")


def test_one_card_that_breaks_the_pattern_makes_a_deck_playable():
    assert GAME.card_faults(with_strengths(attack=2, defence=2, treener=3)) == []
    assert GAME.card_faults(with_strengths(attack=3, defence=2, sweeper=3)) == []


def test_only_the_newest_version_of_a_card_counts_in_the_deck():
    update = replace(DECK["treener"], key="treener-1")
    assert GAME.card_faults([*DECK.values(), update]) == []
    assert GAME.card_faults([*DECK.values(), replace(update, logos=1)]) == [
        "The Treener must have 3 logos, and 'treener-1' has 1."
    ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("cards = [", "cards = ", r"cannot be read: .*line 3"),
        ("cards = [", "crads = [", "unknown field `crads`"),
        ("logos = 1", "logos = 4", r"<= 3 - at `\$.cards\[0\].logos`"),
        ("strength = 1", "strength = 0", r">= 1 - at `\$.cards\[0\].strength`"),
        ("strength = 1", "strength = 100", r"<= 99 - at `\$.cards\[0\].strength`"),
        ("strength = 1", 'strength = "high"', r"got `str` - at `\$.cards\[0\].strength`"),
        ("strength = 1, ", "", r"missing required field `strength` - at `\$.cards\[0\]`"),
        ("treener = true", "trener = true", "unknown field `trener`"),
        ('"attack"', '"midfield"', r"'midfield' - at `\$.cards\[0\].kind`"),
        ('"long-ball"', '"long ball"', r"at `\$.cards\[0\].key`"),
        ('"long-ball"', '"header"', "The key 'header' is used 2 times"),
        (", treener = true", "", "cannot be played: The deck needs exactly one Treener"),
    ],
)
def test_a_fault_in_the_starter_file_is_named(old, new, cause):
    with pytest.raises(ValueError, match=cause):
        read_deck(STARTER.replace(old, new, 1))
