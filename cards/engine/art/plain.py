"""The face and the back of a game that draws none of its own."""

from msgspec import to_builtins

from cards.engine.art.frame import SLATE, WHITE, backdrop, body, star, text_panel, window
from cards.engine.art.lettering import block, label
from cards.engine.art.svg import Drawing, disc, placed
from cards.engine.cards import Card


def face(card: Card, picture: str | None) -> Drawing:
    """Prints every field that holds something: numbers large, and the rest in a panel."""
    fields = {
        name.replace("_", " "): value
        for name, value in to_builtins(card).items()
        if name not in ("kind", "key", "name")
    }
    numbers = {name: value for name, value in fields.items() if type(value) in (int, float)}
    notes = [_note(name, value) for name, value in fields.items() if value and name not in numbers]

    top = 338 - 76 * bool(notes) - 76 * bool(numbers)
    emblem = [backdrop(card.name, WHITE), placed([star(5, 22, SLATE.light)], 0, 0, top / 2.6)]
    drawing = [
        body(SLATE.dark, SLATE.light),
        window(12, top - 82, SLATE.main, picture, emblem),
        block(card.name, (16, top - 66, 218, 46), 28, WHITE),
        label(card.kind.upper(), 125, top - 11, 218, 13, SLATE.light),
    ]
    for place, (name, number) in enumerate(numbers.items()):
        width = 226 / len(numbers)
        x = 12 + width * (place + 0.5)
        drawing += [
            label(str(number).removesuffix(".0"), x, top + 28, width * 0.9, 52, WHITE),
            label(name.upper(), x, top + 62, width * 0.9, 15, SLATE.light),
        ]
    return [*drawing, *(text_panel(" · ".join(notes), 264, 74) if notes else ())]


def _note(name: str, value: object) -> str:
    if value is True:
        return name.capitalize()
    return _worded(value) if name == "text" else f"{name.capitalize()}: {_worded(value)}"


def _worded(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(f"{name} {_worded(item)}" for name, item in value.items())
    return ", ".join(map(_worded, value)) if isinstance(value, list | tuple) else str(value)


def back() -> Drawing:
    emblem = [backdrop("", WHITE), disc(0, 0, 70, SLATE.dark), star(5, 22, SLATE.light)]
    return [body(SLATE.dark, WHITE), window(12, 326, SLATE.main, None, emblem)]
