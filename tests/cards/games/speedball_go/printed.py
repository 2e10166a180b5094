"""Builds cards from plain data, as a publisher's would be read."""

import msgspec

from cards.games.speedball_go.cards import AnyCard

PLAYER = {"gender": "male", "nationality": "Egypt", "club": "Reeds", "active": True}


def card(kind, key, **data):
    return msgspec.convert({"kind": kind, "key": key, "name": f"Card {key}", **data}, AnyCard)


def player(key="P1", rating=5.0, hits=40, **data):
    ratings = dict.fromkeys(("solo", "singles", "doubles"), rating)
    positions = dict.fromkeys(("right", "left", "fore", "back"), hits)
    return card("player", key, **PLAYER | ratings | positions | data)


def attribute(*effects, key="A1", **data):
    usual = {"modes": ["simple", "energy"], "cost": 1, "effects": effects or [verb("no_draws")]}
    return card("attribute", key, **usual | data)


def verb(name, **data):
    return {"verb": name, **data}


def rounds():
    """Three Solos for each gender, and twelve mixed Doubles."""
    solos = [{"event": "solo", gender: 1} for gender in ("male", "female") * 3]
    return solos + [{"event": "doubles", "male": 1, "female": 1}] * 12


def squad():
    """The men are P1 to P15, and the women P16 to P30."""
    return [player(f"P{n}", gender="male" if n <= 15 else "female") for n in range(1, 31)]
