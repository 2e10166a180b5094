"""The three things that can happen to a game in play, and the ways to refuse them."""

from msgspec import Struct

Picks = dict[str, tuple[str, ...]]
"""Option ids by the name of their choice."""


class Answer(Struct, frozen=True, tag_field="type", tag="answer"):
    seat: int
    prompt: str
    picks: Picks


class Expire(Struct, frozen=True, tag_field="type", tag="expire"):
    """Time ran out on these prompts, all at once."""

    prompts: tuple[str, ...]


class Resign(Struct, frozen=True, tag_field="type", tag="resign"):
    seat: int


Command = Answer | Expire | Resign


class Refusal(Exception):
    """A command that changes nothing. The message is safe to show to the seat that sent it."""


class InvalidAnswer(Refusal):
    """The prompt is not this seat's, or the answer does not fit it."""


class PromptClosed(Refusal):
    """The prompt was this seat's, and is no longer open."""


class OutOfPlay(Refusal):
    """The seat has left, or the game is over."""
