"""What the published rules say that a card looks like."""

import re
from colorsys import rgb_to_hls

import pytest

from cards.engine.art.svg import HEIGHT, WIDTH
from cards.games.speedball_go import GAME
from tests.cards.games.speedball_go.printed import attribute, card, player, verb

BOOST = verb("raise", percent=5)


def lines(drawing):
    """Each line of text, and where it or the block that holds it stands."""
    found = {}
    for each in drawing:
        moved = re.match(r"translate\((\S+) (\S+)\)", each.get("transform", ""))
        for line in each.iter("text"):
            x, y = moved.groups() if moved else (line.get("x"), line.get("y"))
            found[line.text] = float(x), float(y)
    return found


def colour(of):
    """The hue in degrees, lightness and saturation of the card's body."""
    hue, *rest = rgb_to_hls(
        *(n / 255 for n in bytes.fromhex(GAME.draw(of, None)[0].get("fill")[1:]))
    )
    return hue * 360, *rest


@pytest.mark.parametrize("kind", ["male", "female", "attribute", "field"])
def test_a_back_says_what_kind_of_card_it_is(kind):
    assert list(lines(GAME.backs[kind]())) == [kind.upper(), "SPEEDBALL GO"]


def test_nationality_club_and_activity_are_on_the_right():
    printed = lines(GAME.draw(player(), None))
    assert min(printed[line][0] for line in ("Egypt", "Reeds", "Active")) > WIDTH * 2 / 3


def test_an_attribute_is_grey_and_a_field_light_green():
    assert colour(attribute())[2] < 0.1
    hue, lightness, saturation = colour(card("field", "F1"))
    assert 90 < hue < 150
    assert lightness > 0.7
    assert saturation > 0.4


@pytest.mark.parametrize("each", [attribute(BOOST), card("field", "F1", effects=[BOOST])])
def test_the_lower_half_of_an_attribute_or_a_field_says_what_it_does(each):
    printed = lines(GAME.draw(each, None))
    below = " ".join(line for line, (_, y) in printed.items() if line and y > HEIGHT / 2)
    assert below.startswith(f"{GAME.face(each).text} #{each.key} ")


@pytest.mark.parametrize(("name", "sign"), [("raise", "+"), ("lower", "\u2212")])
def test_an_attribute_prints_its_amounts_with_their_sign(name, sign):
    printed = lines(GAME.draw(attribute(verb(name, rating=1, hits=10)), None))
    assert {f"{sign}1.0", f"{sign}10 hits"} <= printed.keys()
