"""Every registered game passes every check, at each seat count and in each mode.

CONTRACT_SCALE=10 plays ten times as many commands, and looks closely at ten times as many.
"""

import os

import pytest

from cards.games import GAMES
from tests.contract import declared, play, records, secrecy
from tests.contract.trial import Trial

CHECKS = [*declared.CHECKS, *play.CHECKS, *records.CHECKS, *secrecy.CHECKS]
SCALE = float(os.environ.get("CONTRACT_SCALE", "1"))

# Each game's budget, split among its seat counts and modes.
COMMANDS = 20_000
SAMPLES = 1_800


@pytest.fixture(
    scope="module",
    params=[
        pytest.param((game, seats, mode), id="-".join(map(str, [game.id, seats, *mode.values()])))
        for game in GAMES.values()
        for seats in game.seats
        for mode in game.modes
    ],
)
def trial(request):
    game, seats, mode = request.param
    share = SCALE / (len(game.seats) * len(game.modes))
    # A close look is taken through each viewer's eyes, so it costs more with more seats.
    samples = round(SAMPLES * share * 3 / (seats + 1))
    return Trial(game, seats, mode, commands=COMMANDS * share, samples=samples)


@pytest.mark.parametrize("check", CHECKS)
def test_the_contract_holds(trial, check):
    check(trial)
