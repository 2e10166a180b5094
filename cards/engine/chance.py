"""The stream of chance that anyone can recompute from a match's seed (docs/fairness.md)."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import count
from typing import TypeVar

T = TypeVar("T")

WORD = 2**32


def commitment(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def match_key(seed: bytes, entropy: Sequence[str]) -> bytes:
    """Mix the server's seed with each seat's text, in seat order."""
    texts = (text.encode() for text in entropy)
    return sha256(seed + b"".join(struct.pack(">I", len(text)) + text for text in texts)).digest()


def _words(key: bytes, step: int) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", sha256(key + struct.pack(">II", step, block)).digest())


class Chance:
    """The draws of one step of a match. Each step has a stream of its own."""

    def __init__(self, key: bytes, step: int) -> None:
        self._words = _words(key, step)

    def below(self, bound: int) -> int:
        # Words past the last whole multiple of the bound would favour low numbers.
        limit = WORD - WORD % bound
        while (word := next(self._words)) >= limit:
            pass
        return word % bound

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        pile = list(items)
        for top in range(len(pile) - 1, 0, -1):
            other = self.below(top + 1)
            pile[top], pile[other] = pile[other], pile[top]
        return tuple(pile)
