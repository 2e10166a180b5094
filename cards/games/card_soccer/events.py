"""What can happen in Card Soccer, as it is stored, and what each event does to the board."""

from typing import assert_never

from msgspec.structs import replace

from cards.engine.events import Event, Left
from cards.engine.state import put
from cards.games.card_soccer.board import Board, Cards, Kick, Shootout, Turn, opponent


class Shuffled(Event, frozen=True, tag="shuffled"):
    """Every card went back into its pile, in this order."""

    piles: Cards


class Drew(Event, frozen=True, tag="drew"):
    """The seat took these cards from the piles."""

    seat: int
    cards: Cards


class Tossed(Event, frozen=True, tag="tossed"):
    """The coin fell for `winner`, who picks the first attacker, or in a shootout kicks first."""

    winner: int


class TurnBegan(Event, frozen=True, tag="turn_began"):
    """A turn of open play began."""

    number: int
    attacker: int


class Attacked(Event, frozen=True, tag="attacked"):
    """The seat put an attack card on the table."""

    seat: int
    card: str


class Defended(Event, frozen=True, tag="defended"):
    """A card of the defending seat met the attack: one it chose, or else one taken at random."""

    seat: int
    card: str
    chosen: bool
    goal: bool


class ShootoutBegan(Event, frozen=True, tag="shootout_began"):
    """The seats are level, so the nth shootout began."""

    number: int


class Ordered(Event, frozen=True, tag="ordered"):
    """The seat laid its hand face down, in the order of the kicks."""

    seat: int
    rows: Cards


class Kicked(Event, frozen=True, tag="kicked"):
    """The seat took a penalty: its `attack` card met its opponent's `defence` card."""

    seat: int
    attack: str
    defence: str
    goal: bool


Stored = (
    Shuffled | Drew | Tossed | TurnBegan | Attacked | Defended | ShootoutBegan | Ordered | Kicked
)


def evolve(board: Board, event: Stored | Left) -> Board:
    match event:
        case Shuffled(piles=piles):
            return replace(board, piles=piles, played=Cards())
        case Drew(seat=seat, cards=cards):
            hands = put(board.hands, seat, board.hands[seat] + cards)
            return replace(board, piles=board.piles - cards, hands=hands)
        case Tossed(winner=winner):
            return replace(board, toss_winner=winner)
        case TurnBegan(number=number, attacker=attacker):
            return replace(board, phase=Turn(number, attacker))
        case Attacked(seat=seat, card=card):
            hands = _hands_without(board, seat, Cards(attack=(card,)))
            return replace(board, hands=hands, phase=replace(board.turn, card=card))
        case Defended():
            return _defended(board, event)
        case ShootoutBegan(number=number):
            return replace(board, phase=Shootout(number))
        case Ordered(seat=seat, rows=rows):
            shootout = replace(board.shootout, rows=put(board.rows, seat, rows))
            return replace(board, hands=_hands_without(board, seat, rows), phase=shootout)
        case Kicked():
            return _kicked(board, event)
        case Left():
            return board
    assert_never(event)


def _hands_without(board: Board, seat: int, cards: Cards) -> tuple[Cards, ...]:
    return put(board.hands, seat, board.hands[seat] - cards)


def _defended(board: Board, event: Defended) -> Board:
    attacker = board.turn.attacker
    return replace(
        board,
        hands=_hands_without(board, event.seat, Cards(defence=(event.card,))),
        played=board.played + Cards((board.attack_card.key,), (event.card,)),
        phase=replace(board.turn, card=None),
        goals=put(board.goals, attacker, board.goals[attacker] + event.goal),
    )


def _kicked(board: Board, event: Kicked) -> Board:
    shootout = board.shootout
    attack, defence = Cards(attack=(event.attack,)), Cards(defence=(event.defence,))
    used = {event.seat: attack, opponent(event.seat): defence}
    rows = tuple(row and row - used[seat] for seat, row in enumerate(shootout.rows))
    kick = Kick(shootout.number, event.seat, event.attack, event.defence, event.goal)
    return replace(
        board,
        played=board.played + attack + defence,
        phase=replace(shootout, rows=rows),
        kicks=(*board.kicks, kick),
    )
