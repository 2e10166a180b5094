"""What every game is made of. Nothing here touches Django, a clock or a file.

The names below are all that a game needs (docs/adding-a-game.md).
"""

from cards.engine.cards import Card, newest, without
from cards.engine.commands import Picks
from cards.engine.events import Event, Left, Setup
from cards.engine.game import Game, GameOptions, Types, Viewer
from cards.engine.prompts import Choice, Option, Prompt, Question, card_options, one_of
from cards.engine.results import Score
from cards.engine.state import put
from cards.engine.table import Move, Table
from cards.engine.words import Words, counted

__all__ = [
    "Card",
    "Choice",
    "Event",
    "Game",
    "GameOptions",
    "Left",
    "Move",
    "Option",
    "Picks",
    "Prompt",
    "Question",
    "Score",
    "Setup",
    "Table",
    "Types",
    "Viewer",
    "Words",
    "card_options",
    "counted",
    "newest",
    "one_of",
    "put",
    "without",
]
