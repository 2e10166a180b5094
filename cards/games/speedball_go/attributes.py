"""Which attributes a seat may play, on what, and what playing one sets off."""

from collections.abc import Iterator

from msgspec import Struct

from cards.engine.table import Table
from cards.games.speedball_go import energy
from cards.games.speedball_go.board import Board, Play
from cards.games.speedball_go.cards import AttributeCard
from cards.games.speedball_go.effects import Cancel, DrainEnergy, EnergyEffect, Lower
from cards.games.speedball_go.events import AttributeCancelled, AttributePlayed


class Offer(Struct, frozen=True):
    """One way to play a card. `cancels` is an index among the round's plays."""

    card: str
    target: int | None = None
    cancels: int | None = None

    @property
    def id(self) -> str:
        return ":".join(str(p) for p in (self.card, self.target, self.cancels) if p is not None)


def offers(board: Board, seat: int) -> Iterator[Offer]:
    side = board.sides[seat]
    for key in sorted(set(side.hand.attribute)):
        card: AttributeCard = board.cards[key]
        if not energy.can_pay(side, card):
            continue
        if any(isinstance(effect, Cancel) for effect in card.effects):
            for index, earlier in enumerate(board.contest.plays):
                if not earlier.cancelled and _can_be_cancelled(board.cards[earlier.card]):
                    yield Offer(key, earlier.seat, index)
        elif _names_an_opponent(card):
            yield from (Offer(key, opponent) for opponent in board.opponents(seat))
        else:
            yield Offer(key)


def play(table: Table[Board], seat: int, option: str) -> None:
    offer = next(offer for offer in offers(table.board, seat) if offer.id == option)
    table.emit(AttributePlayed(seat, offer.card, offer.target))
    energy.pay_and_move(table, Play(seat, offer.card, offer.target))
    if offer.cancels is not None:
        named = table.board.contest.plays[offer.cancels]
        table.emit(AttributeCancelled(named.seat, named.card, offer.cancels))


def _can_be_cancelled(card: AttributeCard) -> bool:
    return not any(isinstance(each, Cancel | EnergyEffect) for each in card.effects)


def _names_an_opponent(card: AttributeCard) -> bool:
    return any(isinstance(each, Lower | DrainEnergy) and not each.all for each in card.effects)
