"""The face and the back of a game that draws none of its own."""

from cards.engine.art.frame import SLATE, WHITE, backdrop, body, star, window
from cards.engine.art.lettering import block, label
from cards.engine.art.svg import Drawing, disc, placed
from cards.engine.cards import Card


def face(card: Card, picture: str | None) -> Drawing:
    emblem = [backdrop(card.name, WHITE), placed([star(5, 22, SLATE.light)], 0, 0, 130)]
    return [
        body(SLATE.dark, SLATE.light),
        window(12, 220, SLATE.main, picture, emblem),
        block(card.name, (16, 238, 218, 72), 30, WHITE),
        label(card.kind.upper(), 125, 326, 218, 16, SLATE.light),
    ]


def back() -> Drawing:
    emblem = [backdrop("", WHITE), disc(0, 0, 70, SLATE.dark), star(5, 22, SLATE.light)]
    return [body(SLATE.dark, WHITE), window(12, 326, SLATE.main, None, emblem)]
