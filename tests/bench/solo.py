"""Plays `steady` against itself here and in pyminion: python -m tests.bench.solo ROUNDS GAMES."""

import json
import logging
import random
import sys
import time

from pyminion.bots.examples import BigMoney
from pyminion.expansions.base import base_set
from pyminion.game import Game

from cards.engine.playout import play_out
from cards.games import GAMES

GAME = GAMES["sports-fan"]
CARDS = GAME.starter_cards()


def ours():
    state = play_out(GAME, CARDS, [GAME.bots["steady"]] * 2, {}, random.randbytes(32))
    return sum(standing.detail["turns"] for standing in state.result.standings)


def theirs():
    result = Game([BigMoney("one"), BigMoney("two")], [base_set], log_stdout=False).play()
    return sum(summary.turns for summary in result.player_summaries)


def main(rounds, games):
    """Prints each side's rounds, as CPU seconds and turns played."""
    logging.disable()
    random.seed(0)
    sides = {"Scorebook": ours, "pyminion": theirs}
    measured = {name: [] for name in sides}
    for play in sides.values():
        play()
    for _ in range(rounds):
        for name, play in sides.items():
            began = time.process_time()
            turns = sum(play() for _ in range(games))
            measured[name].append((time.process_time() - began, turns))
    print(json.dumps(measured))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
