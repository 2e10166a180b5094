"""An import that awaits its confirmation. It travels in the page, so any web node can finish it."""

from hashlib import sha256
from typing import NamedTuple

import msgspec
from django.core import signing

from cards.sheets.importing import Choices, Summary
from cards.sheets.layouts import Layout
from cards.sheets.reading import Entry

HOURS = 24


class Pending(NamedTuple):
    """`previewed` is the digest of the changes that were shown."""

    entries: list[Entry]
    choices: Choices
    previewed: str


def digest(summary: Summary) -> str:
    return sha256(msgspec.json.encode(summary.lines)).hexdigest()


def seal(pending: Pending, holder: str) -> str:
    return signing.dumps(msgspec.to_builtins(pending), salt=holder, compress=True)


def unseal(sealed: str, holder: str, layout: Layout) -> Pending:
    """Raises `BadSignature` if it is too old, altered, or was sealed for another holder."""
    entries, choices, previewed = signing.loads(sealed, salt=holder, max_age=HOURS * 3600)
    cards = [Entry(msgspec.convert(card, layout.shape), *place) for card, *place in entries]
    return Pending(cards, Choices(*choices), previewed)
