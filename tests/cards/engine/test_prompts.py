"""The check of an answer against its prompt."""

import msgspec
import pytest

from cards.engine.commands import InvalidAnswer
from cards.engine.prompts import Choice, Option, Prompt, card_options, fewest, picked
from tests.cards.engine.toy import CARDS

ABC = tuple(Option(letter, letter.upper()) for letter in "abc")
CHOICES = (Choice("row", 2, 3, True, ABC), Choice("extra", 0, 2, False, ABC))
PROMPT = Prompt("0-1", "test", "Choose.", CHOICES, fewest(CHOICES))


def ids(answer):
    return {name: [o.id for o in options] for name, options in picked(PROMPT, answer).items()}


def test_the_default_is_the_fewest_options_from_the_top():
    assert PROMPT.default == {"row": ("a", "b"), "extra": ()}


def test_order_is_kept_only_where_it_counts():
    answer = {"row": ["c", "a", "b"], "extra": ["c", "a"]}
    assert ids(answer) == {"row": ["c", "a", "b"], "extra": ["a", "c"]}


def test_a_choice_left_out_picks_nothing():
    assert ids({"row": ["a", "b"]}) == {"row": ["a", "b"], "extra": []}


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ({}, "Pick 2 to 3 for 'row', not 0"),
        ({"row": ["a"]}, "Pick 2 to 3 for 'row', not 1"),
        ({"row": ["a", "b"], "extra": ["a", "b", "c"]}, "Pick 0 to 2 for 'extra', not 3"),
        ({"row": ["a", "a"]}, "each at most once"),
        ({"row": ["a", "B"]}, "only its options' ids"),
        ({"row": ["a", "b"], "rows": []}, "only choices are: row, extra"),
    ],
)
def test_an_answer_that_does_not_fit_is_told_why(answer, fault):
    with pytest.raises(InvalidAnswer, match=fault):
        picked(PROMPT, answer)


def test_a_refusal_reads_the_same_whatever_card_was_guessed():
    def refusal(guess):
        with pytest.raises(InvalidAnswer) as caught:
            picked(PROMPT, {"row": ["a", guess]})
        return str(caught.value)

    assert refusal("five") == refusal("no such card")


def test_each_copy_of_a_card_is_an_option_and_the_order_drawn_does_not_show():
    options = card_options(["two", "one", "two"], CARDS)
    assert [(o.id, o.card) for o in options] == [("one", "one"), ("two", "two"), ("two.2", "two")]
    assert options == card_options(["two", "two", "one"], CARDS)


def test_a_cards_option_is_labelled_with_its_name():
    assert [option.label for option in card_options(["two", "two"], CARDS)] == ["Two", "Two"]


def test_a_prompt_and_its_options_leave_out_the_fields_that_do_not_apply():
    sent = msgspec.to_builtins(PROMPT)
    assert list(sent) == ["id", "kind", "text", "choices", "default"]
    assert sent["choices"][0]["options"][0] == {"id": "a", "label": "A"}
