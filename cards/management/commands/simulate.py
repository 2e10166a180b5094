"""`scorebook simulate`: games between bots, with no database and no Redis."""

import argparse
import os
import pkgutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from cards.engine.bots import Bot
from cards.engine.commands import InvalidAnswer, Picks
from cards.engine.game import AnyGame
from cards.engine.playout import BotFault, new_setup, play_out
from cards.engine.prompts import Prompt
from cards.engine.results import Result
from cards.engine.words import counted, listed
from cards.games import GAMES


class Command(BaseCommand):
    help = (
        "Play games between bots with the starter cards, for example: "
        "scorebook simulate GAME --bots random,random --games 1000 --seed 1"
    )
    requires_system_checks = []
    suppressed_base_arguments = {"--skip-checks", "--settings", "--verbosity", "--version"}

    def add_arguments(self, parser: CommandParser) -> None:
        # Otherwise several lines of usage would bury the line that names a bad argument.
        parser.usage = argparse.SUPPRESS
        parser.add_argument("game", metavar="GAME", choices=GAMES, help=listed(GAMES, "or"))
        parser.add_argument(
            "--bots",
            required=True,
            metavar="A,B",
            help="a bot for each seat, in seat order: its name, or module:function",
        )
        parser.add_argument(
            "--games", required=True, type=_count, metavar="N", help="how many games to play"
        )
        parser.add_argument(
            "--seed", required=True, metavar="S", help="the same seed gives the same games"
        )
        parser.add_argument("--options", default="{}", metavar="JSON", help="the game's options")
        parser.add_argument(
            "--jsonl", action="store_true", help="print each result on a line, not a summary"
        )

    def handle(self, *args: Any, **given: Any) -> None:
        game = GAMES[given["game"]]
        names = [name.strip() for name in given["bots"].split(",")]
        try:
            # What a bot prints must not end up among the results.
            with redirect_stdout(sys.stderr):
                results = tqdm(
                    _results(game, names, given["options"], given["seed"], given["games"]),
                    total=given["games"],
                    unit="game",
                    leave=False,
                    # None draws the bar only on a terminal. Results printed there would tear it.
                    disable=(given["jsonl"] and self.stdout.isatty()) or None,
                )
                lines = map(_json, results) if given["jsonl"] else _summary(game, names, results)
                for line in lines:
                    self.stdout.write(line)
            self.stdout.flush()
        except BrokenPipeError:
            # Python flushes again at exit, and would report the closed pipe then.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number, 1 or more, not {text!r}")
    return int(text)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _one_line(message: str) -> CommandError:
    return CommandError(" ".join(message.split()))


def _results(
    game: AnyGame, names: Sequence[str], options_json: str, seed: str, games: int
) -> Iterator[Result]:
    if len(names) not in game.seats:
        seats = listed(map(str, game.seats), "or")
        raise CommandError(f"--bots: {game.name} takes {seats} bots, not {len(names)}.")
    catalogue = game.starter_cards()
    try:
        options = msgspec.json.decode(os.fsencode(options_json), type=dict[str, Any])
        new_setup(game, catalogue, len(names), options, Random(0))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise _one_line(f"--options: {error}") from error
    bots = [_bot(game, name) for name in names]

    for number in range(1, games + 1):
        own_seed = sha256(os.fsencode(f"{number}:{seed}")).digest()
        try:
            result = play_out(game, catalogue, bots, options, own_seed).result
        except BotFault as error:
            who = f"{names[error.seat]} (seat {error.seat})"
            raise _one_line(f"In game {number}, {who} {error.fault}") from error
        assert result
        yield result


def _bot(game: AnyGame, name: str) -> Bot:
    if name in game.bots:
        return game.bots[name]
    if ":" not in name:
        known = listed([*game.bots, "module:function"], "or")
        raise CommandError(f"--bots: {game.name} has no bot {name!r}. Use {known}.")
    # An installed script, unlike `python -m`, does not look in the current folder.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        function = pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:
        raise _one_line(f"--bots: cannot load {name}: {type(error).__name__}: {error}") from error
    if not callable(function):
        raise CommandError(f"--bots: {name} is not a function.")

    def over_json(view: object, prompt: Prompt, cards: object, rng: Random) -> Picks:
        view_form, prompt_form = msgspec.json.decode(msgspec.json.encode((view, prompt)))
        answer = function(view_form, {**prompt_form, "deadline": None}, rng)
        try:
            return msgspec.convert(answer, Picks)
        except msgspec.ValidationError as error:
            raise InvalidAnswer(f"Return a list of option ids for each choice: {error}.") from error

    return over_json


def _summary(game: AnyGame, names: Sequence[str], results: Iterable[Result]) -> Iterator[str]:
    wins, shared, points, reasons = Counter[int](), Counter[int](), Counter[int](), Counter[str]()
    for result in results:
        reasons[result.reason] += 1
        first = [standing.seat for standing in result.standings if standing.place == 1]
        (wins if len(first) == 1 else shared).update(first)
        points.update({standing.seat: standing.score for standing in result.standings})

    games, width = reasons.total(), max(len("Bot"), *map(len, names))
    endings = ", ".join(f"{count} {reason}" for reason, count in sorted(reasons.items()))
    yield f"{game.name}, {counted(games, 'game')}: {endings}"
    yield f"Seat  {'Bot':{width}}  {'Wins':>15}  {'Shared':>15}  Mean score"
    for seat, name in enumerate(names):
        won, tied = (f"{n} ({n / games:.1%})" for n in (wins[seat], shared[seat]))
        yield f"{seat:4}  {name:{width}}  {won:>15}  {tied:>15}  {points[seat] / games:10.2f}"
