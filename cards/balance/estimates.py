"""Shares and least-squares effects, each with its interval, and the verdict on an interval."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

RISK = 0.05
# With fewer trials to spare than this, the normal curve would give too narrow an interval.
FEWEST_SPARE_TRIALS = 30


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Verdict(StrEnum):
    STRONG = "strong"
    WEAK = "weak"
    NEITHER = "neither"
    UNSURE = "too few games to tell"


def _reach(claims: int) -> float:
    """In standard errors. Bonferroni's split of the risk makes all the claims hold together."""
    return NormalDist().inv_cdf(1 - RISK / 2 / claims)


def share(hits: float, tries: int) -> Estimate | None:
    """With Wilson's interval, which stays sound near none and near all."""
    if not tries:
        return None
    z, value = _reach(1), hits / tries
    middle = (hits + z**2 / 2) / (tries + z**2)
    half = z * sqrt(tries * value * (1 - value) + z**2 / 4) / (tries + z**2)
    return Estimate(value, max(0, middle - half), min(1, middle + half))


class Fit:
    """Explains each outcome as a sum of effects, each times its number in that outcome's row."""

    def __init__(self, rows: Sequence[Mapping[str, int]], outcomes: Sequence[float]) -> None:
        self.names = sorted({name for row in rows for name in row})
        table = np.array([[row.get(name, 0) for name in self.names] for row in rows], dtype=float)
        table = table.reshape(len(rows), len(self.names))
        square = table.T @ table
        self._inverse = np.linalg.pinv(square, rtol=1e-10, hermitian=True)
        self._seen = self._inverse @ square
        self._effects = self._inverse @ table.T @ np.array(outcomes)
        self._spare = len(rows) - round(self._seen.trace())
        misses = np.array(outcomes) - table @ self._effects
        # One made-up miss of half a win, or a run of equal outcomes would claim certainty.
        self._variance = (float(misses @ misses) + 0.25) / (self._spare + 1)

    def estimate(self, weights: Mapping[str, float], claims: int) -> Estimate | None:
        """This weighted sum of effects, as one of so many claims, if the rows can tell it."""
        mix = np.array([weights.get(name, 0) for name in self.names], dtype=float)
        known = weights.keys() <= set(self.names) and np.allclose(self._seen @ mix, mix, atol=1e-6)
        if not known or self._spare < FEWEST_SPARE_TRIALS:
            return None
        value = float(mix @ self._effects)
        half = _reach(claims) * sqrt(self._variance * float(mix @ self._inverse @ mix))
        return Estimate(value, value - half, value + half)


def verdict(edge: Estimate | None, margin: float) -> Verdict:
    """The bands overlap, or no number of games would settle a card that lies on the margin."""
    if edge is None:
        return Verdict.UNSURE
    if edge.low > margin:
        return Verdict.STRONG
    if edge.high < -margin:
        return Verdict.WEAK
    return Verdict.NEITHER if -2 * margin < edge.low and edge.high < 2 * margin else Verdict.UNSURE
