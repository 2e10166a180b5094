"""For games in which a match's creator picks from sets of cards, some of them locked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct


class Playbook(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    name: str
    description: str
    free: bool = False


@dataclass(frozen=True, kw_only=True)
class PlaybookRules:
    starter: Callable[[], Sequence[Playbook]]
    of_card: Callable[[Any], str | None]
    """The key of a card's playbook. A card in none is open to all."""
    picked: Callable[[Any], Sequence[str]]
    """The keys of the cards that these options pick."""
