"""Keys, and the versions of a card."""

import msgspec
import pytest

from cards.engine.cards import Key, newest, split_key
from tests.cards.engine.toy import Number


@pytest.mark.parametrize(
    ("key", "parts"),
    [
        ("P75", ("P75", 0)),
        ("P75-1", ("P75", 1)),
        ("hat-trick", ("hat-trick", 0)),
        ("hat-trick-12", ("hat-trick", 12)),
    ],
)
def test_an_update_is_the_first_key_with_a_number(key, parts):
    assert split_key(key) == parts


def test_shared_piles_use_the_newest_version_of_each_card():
    cards = [Number(key=key, name=key, rank=1) for key in ("b-10", "b", "b-9", "a")]
    assert [card.key for card in newest(cards)] == ["a", "b-10"]


@pytest.mark.parametrize("text", ["", "7", "a-", "a b", "a.2", "a\n", "ä", "a" * 61])
def test_a_key_is_letters_and_digits_joined_by_hyphens(text):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(text, Key)
