"""Where a rule is carried out: it reads the board, draws on chance, and says what happened."""

from functools import lru_cache
from typing import Generic, Protocol, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from cards.engine.chance import Chance
from cards.engine.events import Asked, Event, Finished, Left, PublicEvent, Withdrawn
from cards.engine.prompts import Option
from cards.engine.results import Reason, Score, result
from cards.engine.state import State, evolve_shared

B = TypeVar("B")

_SHARED = frozenset(get_args(PublicEvent))


@lru_cache(maxsize=4096)
def prompt_id(seat: int, number: int) -> str:
    return f"{seat}-{number}"


class Move(Struct, frozen=True, gc=False):
    """A checked answer, or a default: the options picked, by the name of their choice."""

    seat: int
    kind: str
    picks: dict[str, tuple[Option, ...]]

    def cards(self, choice: str) -> tuple[str, ...]:
        return tuple(option.card for option in self.picks[choice] if option.card)


class Bookkeeping(Protocol[B]):
    def evolve(self, board: B, event: Event, /) -> B: ...
    def scores(self, board: B, /) -> tuple[Score, ...]: ...


class Table(Generic[B]):
    """Scratch space for one command.

    Each event is folded as it is emitted, so the next line of a rule sees its outcome. The state
    that the command began from is never changed.
    """

    __slots__ = ("_game", "_state", "board", "chance", "events")

    def __init__(self, game: Bookkeeping[B], state: State[B], chance: Chance) -> None:
        self._game = game
        self._state = state
        self.board = state.board
        self.chance = chance
        self.events: list[Event] = []

    @property
    def state(self) -> State[B]:
        return replace(self._state, board=self.board)

    def emit(self, event: Event) -> None:
        """Of the engine's own events, only `Left` reaches the game's board."""
        self.events.append(event)
        if type(event) in _SHARED:
            self._state = evolve_shared(self._state, event)
            if type(event) is not Left:
                return
        self.board = self._game.evolve(self.board, event)

    def ask(self, seat: int, kind: str) -> None:
        """Open a prompt, in place of any that the seat has. The game's `question` fills it in."""
        if self._state.prompts:
            self.withdraw(seat)
        self.emit(Asked(seat, prompt_id(seat, self._state.tallies[seat].asked + 1), kind))

    def withdraw(self, seat: int) -> None:
        if asked := self._state.asked(seat):
            self.emit(Withdrawn(seat, asked.prompt))

    def finish(self, reason: Reason = "completed") -> None:
        for seat in self.state.waiting_on:
            self.withdraw(seat)
        self.emit(Finished(result(reason, self._game.scores(self.board), self.state.left)))
