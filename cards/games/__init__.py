"""The registry of games: each is one folder, and one line here."""

from cards.engine.game import AnyGame
from cards.games import card_soccer, speedball_go, sports_fan

_REGISTERED: tuple[AnyGame, ...] = (card_soccer.GAME, speedball_go.GAME, sports_fan.GAME)

GAMES = {game.id: game for game in _REGISTERED}
