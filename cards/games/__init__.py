"""The registry of games: each is one folder, and one line here (docs/adding-a-game.md)."""

from importlib import import_module

from cards.engine.game import AnyGame

_FOLDERS = (
    "card_soccer",
    "speedball_go",
    "sports_fan",
)


def load(folders: tuple[str, ...]) -> dict[str, AnyGame]:
    games: dict[str, AnyGame] = {}
    for folder in folders:
        game: AnyGame = import_module(f"{__name__}.{folder}").GAME
        # So that a copied folder cannot take the place of the game that it was copied from.
        if game.id != (due := folder.replace("_", "-")):
            raise ValueError(f"The game in cards/games/{folder} needs id='{due}', not '{game.id}'.")
        games[game.id] = game
    return games


GAMES = load(_FOLDERS)
