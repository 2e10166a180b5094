"""Ratings and classes, each against a value worked out by hand."""

from fractions import Fraction

import msgspec
import pytest

from cards.games.speedball_go.faces import face
from cards.games.speedball_go.ratings import card_class, overall, relay_rating
from tests.cards.games.speedball_go.printed import player


@pytest.mark.parametrize(
    ("gender", "hits", "rating"),
    [("male", 56, 7), ("female", 56, 8), ("female", 50, Fraction(50, 7)), ("male", 99, 10)],
)
def test_the_relay_rating_is_against_the_genders_reference_and_at_most_10(gender, hits, rating):
    assert relay_rating(player(gender=gender, hits=hits)) == rating


def test_the_relay_rating_takes_the_mean_of_the_positions():
    assert relay_rating(player(right=90, left=50, fore=70, back=30)) == 7.5


@pytest.mark.parametrize(("solo", "mean"), [(6.7, 6.9), (6.8, 7.0), (7.1, 7.0), (7.2, 7.1)])
def test_the_overall_rating_rounds_halves_up(solo, mean):
    # With three other ratings of 7.0, the exact means are 6.925, 6.95, 7.025 and 7.05.
    assert overall(player(rating=7.0, hits=56, solo=solo)) == mean


def test_the_relay_rating_is_not_rounded_before_the_mean():
    # 223 hits rate 6.96875, so the mean is 6.942. Rounded first, they would give 6.95.
    assert overall(player(rating=7.0, solo=6.8, hits=56, back=55)) == 6.9


@pytest.mark.parametrize(
    ("rating", "hits", "name"),
    [
        (0, 0, "common"),
        (6.9, 56, "common"),
        (7.0, 56, "advanced"),
        (7.9, 64, "advanced"),
        (8.0, 64, "epic"),
        (8.9, 72, "epic"),
        (9.0, 72, "elite"),
    ],
)
def test_the_class_follows_the_overall_rating(rating, hits, name):
    assert card_class(player(rating=rating, hits=hits)) == name


def test_a_legend_is_a_legend_whatever_the_rating():
    assert {card_class(player(rating=r, hits=80, legend=True)) for r in (1, 10)} == {"legend"}


def test_a_players_face_is_flat_and_has_number_overall_and_class():
    card = player("P75-1", rating=8.0, hits=64)
    worked_out = {"number": "75-1", "overall": 8.0, "class": "epic"}
    assert msgspec.to_builtins(face(card)) == msgspec.to_builtins(card) | worked_out
