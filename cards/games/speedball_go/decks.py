"""The deck rules, in the form that the engine takes them."""

from cards.engine.decks import DeckRules
from cards.games.speedball_go.deck_building import build
from cards.games.speedball_go.deck_faults import ROLES, faults
from cards.games.speedball_go.starter import starter_collection

RULES = DeckRules(
    roles=ROLES,
    mode=lambda options: options.mode,
    faults=faults,
    build=build,
    starter_collection=starter_collection,
)
