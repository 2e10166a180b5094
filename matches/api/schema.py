"""Completes the OpenAPI document with each game's cards, options, view and events."""

from collections.abc import Iterator
from typing import Any

from cards.engine.events import PublicEvent, StartedShown
from cards.engine.game import AnyGame
from cards.engine.storage import event_type
from cards.games import GAMES
from matches.events import MatchEvent, MatchEventShown
from players.rest.openapi import REF, Schema, components, shared_components

_TEXT = {"text": {"type": "string", "description": "The event as a line of plain text."}}
_RETIRED = {"retired": {"type": "boolean", "description": "A retired card enters no new match."}}
_IMAGE = {"image": {"type": "string", "description": "The path of the card's face, as SVG."}}


def add_components(result: Schema, **context: Any) -> Schema:
    """A drf-spectacular postprocessing hook."""
    shared = MatchEventShown | StartedShown | PublicEvent
    schemas = shared_components(shared)
    schemas["MatchEvent"] = _widened(components([shared])[0][0], schemas, _TEXT)
    (stored,), named = components([MatchEvent], "Stored")
    schemas |= named | {"StoredMatchEvent": _widened(stored, named, _TEXT)}
    for game in GAMES.values():
        schemas |= _components_of(game) | _stored_components_of(game)

    schemas["Card"] = {"anyOf": list(_each_game("Card"))}
    schemas["Options"] = {"anyOf": list(_each_game("Options"))}
    schemas["View"] = {"anyOf": [*_each_game("View"), {"type": "null"}]}
    schemas["Event"] = {"anyOf": [{"$ref": REF + "MatchEvent"}, *_each_game("Event")]}
    schemas["StoredCard"] = {"anyOf": list(_each_game("StoredCard"))}
    schemas["StoredEvent"] = {
        "anyOf": [{"$ref": REF + "StoredMatchEvent"}, *_each_game("StoredEvent")]
    }
    result["components"] = {
        "schemas": dict(sorted(schemas.items())),
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
    }
    return result


def _prefix(game: AnyGame) -> str:
    return game.id.title().replace("-", "")


def _each_game(name: str) -> Iterator[Schema]:
    return ({"$ref": REF + _prefix(game) + name} for game in GAMES.values())


def _components_of(game: AnyGame) -> dict[str, Schema]:
    types, prefix = game.types, _prefix(game)
    (card, event, options, view), named = components(
        [types.face, types.shown, types.options, types.view], prefix
    )
    tops = {
        "Card": _widened(card, named, _RETIRED | _IMAGE),
        "Event": _widened(event, named, _TEXT),
        "Options": options,
        "View": view,
    }
    return {prefix + name: schema for name, schema in tops.items()} | named


def _stored_components_of(game: AnyGame) -> dict[str, Schema]:
    """Cards and events as the log has them, which only a replay file shows."""
    prefix = _prefix(game) + "Stored"
    (card, event), named = components([game.types.card, event_type(game)], prefix)
    return {prefix + "Card": card, prefix + "Event": _widened(event, named, _TEXT)} | named


def _widened(union: Schema, named: dict[str, Schema], fields: Schema) -> Schema:
    """Give each member of a union the fields that the service adds to it."""
    for member in union.get("anyOf", [union]):
        schema = named[member["$ref"].removeprefix(REF)]
        schema["properties"] |= fields
        schema["required"] += list(fields)
    if "anyOf" in union:
        union["oneOf"] = union.pop("anyOf")
    return union
