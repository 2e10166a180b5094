"""`steady` against itself must match figures found elsewhere, within four standard errors.

The outcomes were measured with pyminion 0.4.0 over 20,000 games, and the openings are exact. For
the full sample, with its figures printed:

    FIGURE_GAMES=20000 pytest tests/cards/games/sports_fan/test_figures.py
"""

import os
from collections import defaultdict
from math import hypot, sqrt
from statistics import fmean, stdev

import pytest

from cards.engine.playout import play_out
from cards.games.sports_fan import GAME

GAMES = int(os.environ.get("FIGURE_GAMES", "600"))

FIGURES = {
    "the first seat wins": (0.247, 0.0031),
    "the win is shared": (0.328, 0.0033),
    "the first seat loses": (0.425, 0.0035),
    "turns for each seat": (17.126, 0.010),
    "the first two hands hold 5 and 2 Points": (1 / 6, 0),
    "two Deuces bring 6 Points on turn 3 or 4": (14 / 33, 0),
}


def noting(points):
    """`steady`, noting in `points` what it has to spend on each turn."""

    def bot(view, prompt, cards, rng):
        points[view.sides[view.turn].turns] = view.clipboard.points
        return GAME.bots["steady"](view, prompt, cards, rng)

    return bot


@pytest.fixture(scope="module")
def samples():
    found = defaultdict(list)
    for number in range(GAMES):
        hands = ({}, {})
        state = play_out(GAME, GAME.starter_cards(), [*map(noting, hands)], {}, b"%d" % number)
        first, second = sorted(state.result.standings, key=lambda seat: seat.detail["order"])
        found["the first seat wins"].append(first.place < second.place)
        found["the win is shared"].append(first.place == second.place)
        found["the first seat loses"].append(first.place > second.place)
        found["turns for each seat"].append((first.detail["turns"] + second.detail["turns"]) / 2)
        for points in hands:
            opening = {points[1], points[2]}
            found["the first two hands hold 5 and 2 Points"].append(opening == {5, 2})
            if opening == {3, 4}:
                rich = max(points[3], points[4]) >= 6
                found["two Deuces bring 6 Points on turn 3 or 4"].append(rich)
    return found


@pytest.mark.parametrize("name", FIGURES)
def test_steady_matches_the_figure(samples, name, capsys):
    (due, their_error), sample = FIGURES[name], [float(value) for value in samples[name]]
    mean, error = fmean(sample), stdev(sample) / sqrt(len(sample))
    if "FIGURE_GAMES" in os.environ:
        with capsys.disabled():
            print(f"\n{name}: {mean:.4f} ± {error:.4f}, against {due:.4f}")
    assert mean == pytest.approx(due, abs=4 * hypot(error, their_error))
