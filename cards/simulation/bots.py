"""Finds a bot by its name, or loads one that a user wrote, given as `module:function`."""

import pkgutil
import sys
from pathlib import Path
from random import Random

import msgspec

from cards.engine.bots import Bot
from cards.engine.commands import InvalidAnswer, Picks
from cards.engine.game import AnyGame
from cards.engine.prompts import Prompt
from cards.engine.words import listed


class NoSuchBot(Exception):
    """The message says why the name gives no bot."""


def bot_named(game: AnyGame, name: str) -> Bot:
    if name in game.bots:
        return game.bots[name]
    if ":" not in name:
        known = listed([*game.bots, "module:function"], "or")
        raise NoSuchBot(f"{game.name} has no bot {name!r}. Use {known}.")
    # An installed script, unlike `python -m`, does not look in the current folder.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        function = pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:
        raise NoSuchBot(f"cannot load {name}: {type(error).__name__}: {error}") from error
    if not callable(function):
        raise NoSuchBot(f"{name} is not a function.")

    def over_json(view: object, prompt: Prompt, cards: object, rng: Random) -> Picks:
        view_form, prompt_form = msgspec.json.decode(msgspec.json.encode((view, prompt)))
        answer = function(view_form, {**prompt_form, "deadline": None}, rng)
        try:
            return msgspec.convert(answer, Picks)
        except msgspec.ValidationError as error:
            raise InvalidAnswer(f"Return a list of option ids for each choice: {error}.") from error

    return over_json
