"""What the players' routes take and give."""

from collections.abc import Iterable

from msgspec import Struct

from players.rest.faults import name_faults
from players.rest.paging import Paged
from players.rest.problems import Fault
from players.rest.reading import Input, Name
from players.rest.schemas import GameId, Time


class NewGuest(Input, frozen=True):
    """Without a name, the guest gets one such as `Guest 4821`."""

    name: Name | None = None

    def faults(self) -> Iterable[Fault]:
        return name_faults(self.name)


class Player(Struct, frozen=True):
    id: str
    name: str


class SignedIn(Struct, frozen=True):
    """The token is shown this once. Send it as `Authorization: Bearer TOKEN`."""

    token: str
    player: Player


class Me(Struct, frozen=True):
    """`exp` is the sum of the ledger's `exp` lines.

    The level began at `level_exp`, and the next comes at `next_level_exp`.
    """

    id: str
    name: str
    username: str | None
    email: str | None
    guest: bool
    exp: int
    level: int
    level_exp: int
    next_level_exp: int
    subscribed_until: Time | None


class LedgerQuery(Paged, frozen=True, kw_only=True):
    match: str | None = None
    kind: str | None = None


class LedgerLine(Struct, frozen=True):
    """One amount from one match. `note` says how it came about."""

    match: str
    game: GameId
    seat: int
    kind: str
    amount: float
    note: str
    at: Time
