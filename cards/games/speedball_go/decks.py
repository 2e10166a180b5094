"""The deck rules, in the form that the engine takes them."""

from cards.engine.decks import DeckLimit, DeckRules
from cards.games.speedball_go.cards import CARDS_OF_A_GENDER
from cards.games.speedball_go.deck_building import build
from cards.games.speedball_go.deck_faults import MOST_ATTRIBUTES, MOST_FIELDS, ROLES, faults
from cards.games.speedball_go.starter import starter_collection


def _limits(mode: str) -> tuple[DeckLimit, ...]:
    return (
        DeckLimit({"kind": "player", "gender": "male"}, CARDS_OF_A_GENDER, CARDS_OF_A_GENDER),
        DeckLimit({"kind": "player", "gender": "female"}, CARDS_OF_A_GENDER, CARDS_OF_A_GENDER),
        DeckLimit({"kind": "attribute"}, 0, MOST_ATTRIBUTES[mode]),
        DeckLimit({"kind": "field"}, 0, MOST_FIELDS),
    )


RULES = DeckRules(
    roles=ROLES,
    mode=lambda options: options.mode,
    faults=faults,
    build=build,
    starter_collection=starter_collection,
    limits=_limits,
)
