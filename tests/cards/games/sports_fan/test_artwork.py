"""What the rulebook says is printed on a card, and where."""

from xml.etree.ElementTree import fromstring

import pytest

from cards.engine.art.frame import YELLOW
from cards.engine.art.svg import HEIGHT, document
from cards.games.sports_fan import GAME

CARDS = {card.key: card for card in GAME.starter_cards()}


def drawn(key):
    return fromstring(document(key, GAME.draw(CARDS[key], None)))


@pytest.mark.parametrize(
    ("key", "types"),
    [
        ("fast-break", "PLAY"),
        ("glove-save", "PLAY · REACT"),
        ("blitz", "PLAY · HARMFUL"),
        ("deuce", "POINT"),
        ("rookie", "TROPHY"),
    ],
)
def test_a_card_says_its_type_at_the_bottom(key, types):
    (line,) = drawn(key).findall(f"{{*}}text[.='{types}']")
    assert 0.9 * HEIGHT < float(line.get("y")) < HEIGHT


@pytest.mark.parametrize(("key", "cost"), [("fast-break", 4), ("deuce", 3), ("olympian", 8)])
def test_the_cost_is_printed_in_a_yellow_star(key, cost):
    parts = list(drawn(key))
    (at,) = (at for at, part in enumerate(parts) if part.text == str(cost))
    (star,), place = parts[at - 1], parts[at - 1].get("transform")
    x, y = map(float, place.removeprefix("translate(").partition(")")[0].split())
    # Five tips and five corners between them, each an x and a y.
    assert (star.get("fill"), len(star.get("d").split())) == (YELLOW, 20)
    assert float(parts[at].get("x")) == x
    assert y < float(parts[at].get("y")) < y + 20
