"""A player card's Relay rating, overall rating and class, worked out in exact fractions."""

from fractions import Fraction
from math import floor

from cards.games.speedball_go.cards import CardClass, Gender, PlayerCard

TOP_RATING = 10
REFERENCE_HITS: dict[Gender, int] = {"male": 80, "female": 70}
"""The mean of the four positions that earns the top Relay rating."""
THRESHOLDS: dict[CardClass, float] = {"elite": 9.0, "epic": 8.0, "advanced": 7.0, "common": 0.0}
"""The least overall rating of each class, best first."""


def relay_rating(card: PlayerCard) -> Fraction:
    mean = Fraction(card.right + card.left + card.fore + card.back, 4)
    return TOP_RATING * min(mean / REFERENCE_HITS[card.gender], Fraction(1))


def overall(card: PlayerCard) -> float:
    """The mean of the four events' ratings, to a tenth, halves up."""
    printed = sum(round(rating * 10) for rating in (card.solo, card.singles, card.doubles))
    tenths = (printed + relay_rating(card) * 10) / 4
    return floor(tenths + Fraction(1, 2)) / 10


def card_class(card: PlayerCard) -> CardClass:
    if card.legend:
        return "legend"
    rating = overall(card)
    return next(name for name, least in THRESHOLDS.items() if rating >= least)
