"""The registry of games: each is one folder, and one line here."""

from cards.engine.game import AnyGame
from cards.games import card_soccer

_REGISTERED: tuple[AnyGame, ...] = (card_soccer.GAME,)

GAMES = {game.id: game for game in _REGISTERED}
