"""What a single card must be, and what a catalogue of them must hold."""

from random import Random

import pytest
from msgspec import ValidationError

from cards.engine.decks import Deck
from cards.engine.events import Setup
from cards.games.speedball_go.catalogue import Options, card_faults, in_use, option_faults, settle
from cards.games.speedball_go.packs import PACKS
from tests.cards.games.speedball_go.printed import attribute, card, player, rounds, squad, verb


def sequence(key, standard=False):
    return card("sequence", key, rounds=rounds(), standard=standard)


@pytest.mark.parametrize("key", ["A75", "p75", "P", "P075", "P0", "P75-0", "P75-01", "P75-1-1"])
def test_a_players_number_has_one_spelling(key):
    with pytest.raises(ValidationError, match="must be like P7, or P7-1"):
        player(key)


@pytest.mark.parametrize(
    ("kind", "letter", "data"),
    [
        ("attribute", "A", {"modes": ["simple"], "effects": [verb("cancel")]}),
        ("field", "F", {}),
        ("sequence", "S", {"rounds": rounds()}),
        ("collectable", "C", {}),
        ("special", "X", {}),
    ],
)
def test_a_key_starts_with_the_letter_of_its_kind(kind, letter, data):
    assert card(kind, f"{letter}3-1", **data).kind == kind
    with pytest.raises(ValidationError, match=f"must be like {letter}7"):
        card(kind, "P3", **data)


def test_every_tenth_from_0_to_10_is_a_rating():
    ratings = [float(f"{n // 10}.{n % 10}") for n in range(101)]
    assert [player(rating=rating).solo for rating in ratings] == ratings


@pytest.mark.parametrize("event", ["solo", "singles", "doubles"])
@pytest.mark.parametrize("rating", [7.25, 7.1000001, 10.1, -0.1, float("nan")])
def test_nothing_else_is_a_rating(event, rating):
    with pytest.raises(ValidationError, match=event):
        player(**{event: rating})


def test_hits_go_up_to_999_energy_to_20_and_a_club_to_60_characters():
    assert (player(hits=999, club="x" * 60).back, attribute(cost=20).cost) == (999, 20)
    for beyond in ({"back": 1000}, {"club": "x" * 61}):
        with pytest.raises(ValidationError, match="<= "):
            player(**beyond)
    with pytest.raises(ValidationError, match="<= 20"):
        attribute(cost=20.25)


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        (verb("raise"), "or a `percent`.( |$)"),
        (verb("raise", rating=1, percent=5), "not both"),
        (verb("lower", hits=1, percent=5), "not both"),
        (verb("raise", rating=1, hist=1), "unknown field `hist`"),
        (verb("raise", percent=101), "<= 100"),
        (verb("raise", rating=0.25), "whole tenths"),
        (verb("raise", rating=1, events=["relay"]), "'relay' needs `hits`"),
        (verb("lower", hits=9, events=["solo"]), "'solo' needs `rating`"),
        (verb("gain_energy", energy=0), "above 0"),
        (verb("drain_energy", energy=0.3), "multiple of 0.25"),
    ],
)
def test_an_effect_needs_one_sound_amount(effect, cause):
    with pytest.raises(ValidationError, match=cause):
        attribute(effect, modes=["energy"])


@pytest.mark.parametrize(
    ("modes", "cost", "cause"),
    [
        (["energy"], None, "needs a `cost`"),
        (["simple"], 0, "has no `cost`"),
        ([], None, "`modes` must list"),
        (["simple", "simple"], None, "once each"),
    ],
)
def test_an_attribute_has_a_cost_exactly_when_energy_mode_allows_it(modes, cost, cause):
    with pytest.raises(ValidationError, match=cause):
        attribute(modes=modes, cost=cost)


@pytest.mark.parametrize("name", ["gain_energy", "drain_energy"])
def test_energy_verbs_are_for_energy_mode_alone(name):
    assert attribute(verb(name, energy=1), modes=["energy"], cost=0).cost == 0
    with pytest.raises(ValidationError, match="Energy Mode only"):
        attribute(verb(name, energy=1))


@pytest.mark.parametrize(
    "other", [verb("cancel"), verb("lower", hits=1), verb("drain_energy", energy=1)]
)
def test_an_attribute_has_one_target_at_most(other):
    with pytest.raises(ValidationError, match="one target at most"):
        attribute(verb("cancel"), other, modes=["energy"])


@pytest.mark.parametrize(("kind", "key"), [("attribute", "A1"), ("field", "F1")])
def test_a_card_has_up_to_four_effects(kind, key):
    boost, modes = verb("raise", hits=1), {"modes": ["simple"]} if kind == "attribute" else {}
    assert len(card(kind, key, effects=[boost] * 4, **modes).effects) == 4
    with pytest.raises(ValidationError, match="<= 4"):
        card(kind, key, effects=[boost] * 5, **modes)


def test_an_effect_on_all_opponents_needs_no_target():
    assert len(attribute(verb("cancel"), verb("lower", hits=1, all=True)).effects) == 2


@pytest.mark.parametrize(
    ("first", "cause"),
    [
        ([], "needs 18 rounds, and has 17"),
        ([{"event": "solo", "female": 1}], "uses 14 and 16"),
        ([{"event": "doubles", "male": 1}], "add up to 2, not 1"),
        ([{"event": "solo", "male": 1, "female": 1}], "add up to 1, not 2"),
        ([{"event": "relay", "male": 3, "female": 1}], "<= 2"),
        ([{"event": "solo", "male": 1, "men": 1}], "unknown field `men`"),
    ],
)
def test_a_sequence_is_18_sound_rounds_for_15_men_and_15_women(first, cause):
    with pytest.raises(ValidationError, match=cause):
        card("sequence", "S1", rounds=first + rounds()[1:])


def test_a_catalogue_needs_a_standard_sequence_among_the_newest_versions():
    cards = [*squad(), sequence("S1", standard=True)]
    assert card_faults(cards) == []
    assert card_faults([*cards, sequence("S1-1")]) == [
        "No sequence card is marked `standard` in its newest version."
    ]


def test_a_catalogue_needs_a_legal_deck():
    (fault,) = card_faults([*squad()[1:], sequence("S1", standard=True)])
    assert fault.startswith("No deck can be built")


def test_the_creator_picks_a_sequence_or_gets_the_newest_standard_one():
    cards = [sequence("S1"), sequence("S2", standard=True), sequence("S2-1", standard=True)]
    assert option_faults(Options(), cards) == option_faults(Options(sequence="S2"), cards) == []
    assert settle(Options("energy"), cards, Random(0)) == Options("energy", "S2-1")
    assert settle(Options(sequence="S1"), cards, Random(0)).sequence == "S1"


@pytest.mark.parametrize("key", ["S9", "P1", ""])
def test_the_sequence_option_must_name_a_sequence_card(key):
    assert option_faults(Options(sequence=key), [player(), sequence("S1", standard=True)]) == [
        ("/sequence", f"There is no sequence card '{key}'. Choose one of: S1.")
    ]


@pytest.mark.parametrize(("keys", "advice"), [([], ""), (["S1", "S2"], " Choose one of: S1, S2.")])
def test_with_no_standard_sequence_the_creator_must_pick_one(keys, advice):
    assert option_faults(Options(), [sequence(key) for key in keys]) == [
        ("/sequence", f"No sequence card is marked `standard` in its newest version.{advice}")
    ]


def test_a_card_comes_up_in_packs_by_its_kind_and_a_player_by_its_class():
    assert [PACKS.class_of(each) for each in (attribute(), player())] == ["attribute", "common"]


def test_a_match_pins_only_its_decks_cards_and_its_sequence():
    cards = (*squad(), sequence("S1", standard=True), sequence("S2"))
    setup = Setup(2, Options(sequence="S2"), cards, (Deck(("P2", "P1")), Deck(("P2", "P3"))))
    assert [pinned.key for pinned in in_use(setup)] == ["P1", "P2", "P3", "S2"]
