"""Completes the OpenAPI document with what no one operation knows: sections and schemas."""

import re
from typing import Any

from matches.api.components import Components, share_enums
from players.rest import openapi
from players.rest.schemas import Schema, ref, renamed

# Each tag, in reading order, with its paths. An operation gets the last tag that fits.
_SECTIONS = {
    "accounts": ("auth/.*|me(/.*)?", "Guests, signing in, and the caller's own account and EXP."),
    "games": ("games(/.*)?", "The games and their cards."),
    "lobby": ("matches(/.*)?|me/(matches|invitations)", "Finding, creating and joining matches."),
    "play": (
        "matches/{id}/(commands|events|stream)|me/stream|auth/stream-ticket",
        "Answering prompts, and following a match or the caller's feed.",
    ),
    "replays": ("matches/{id}/replay.*", "Looking back at a finished match."),
    "queue": ("queue|.*/leaderboard", "Rated matches against players of a like rating."),
    "players": ("players.*|me/friends.*", "Other players, and the caller's friends."),
    "decks": ("decks.*", "The decks that the caller brings to matches."),
    "collection": ("me/(collection|packs).*|.*/pack-odds", "The caller's cards and packs."),
    "trades": ("trades.*|.*/tradeable/.*", "Swapping cards between registered players."),
    "billing": ("me/subscription/.*|stripe/.*", "Paid subscriptions, which unlock playbooks."),
}

# No token helps here. Generators ask for one wherever an operation has any `security`.
_TOKENLESS = "auth/(guest|sign-in|password-reset.*)|stripe/.*|.*svg"

_IN_PATHS = {
    "id": "The id of the thing that the path names before it.",
    "game": "A game's id.",
    "key": "A card's key.",
    "name": "One of the game's `backs`.",
    "player": "A player's id.",
}


def add_components(result: Schema, **context: Any) -> Schema:
    """A drf-spectacular postprocessing hook."""
    found = Components()
    for path, operations in result["paths"].items():
        for operation in operations.values():
            _complete(path.removeprefix("/api/v1/"), operation)
    result["tags"] = [{"name": tag, "description": text} for tag, (_, text) in _SECTIONS.items()]
    result["components"] = {
        "schemas": found.finished(),
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
    }
    return renamed(result, found.names)


def _complete(path: str, operation: Schema) -> None:
    tags = [tag for tag, (paths, _) in _SECTIONS.items() if re.fullmatch(paths, path)]
    operation["tags"] = ["play" if operation["operationId"] == "get_match" else tags[-1]]
    if re.fullmatch(_TOKENLESS, path):
        del operation["security"]
    if "requestBody" in operation:
        operation["requestBody"]["required"] = openapi.needs_body(operation["operationId"])
    for parameter in operation.get("parameters", ()):
        if parameter["name"] == "game":
            parameter["schema"] = ref("GameId")
        if parameter["in"] == "path":
            parameter["description"] = _IN_PATHS[parameter["name"]]
        share_enums(parameter["schema"])
