"""What a card's effects must keep to before the card can be saved."""

from collections.abc import Sequence

from cards.games.sports_fan.effects import AnyEffect, walk

MOST_EFFECTS = 20


def check_effects(effects: Sequence[AnyEffect]) -> None:
    """Raise a `ValueError` that names the limit, if these effects break one."""
    count = sum(1 for _ in walk(effects))
    if not 1 <= count <= MOST_EFFECTS:
        raise ValueError(f"A Play needs 1 to {MOST_EFFECTS} effects, and this one has {count}.")
