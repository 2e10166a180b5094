"""Sets the toy game's table for a test, and plays at it."""

from msgspec.structs import replace

from cards.engine import referee
from cards.engine.commands import Answer, Expire, Resign
from cards.engine.events import Setup
from tests.cards.engine.toy import CARDS, TOY, Options

KEY = b"a key for tests"


class Sitting:
    """Each seat starts with three copies of the card that is named for it."""

    def __init__(self, *cards, rounds=1, game=TOY):
        self.game = game
        setup = Setup(len(cards), Options(rounds), tuple(CARDS.values()))
        state = referee.start(game, setup, KEY).state
        hands = tuple((card,) * 3 for card in cards)
        self.state = replace(state, board=replace(state.board, hands=hands))

    def send(self, command):
        table = referee.decide(self.game, self.state, command, KEY)
        self.state = table.state
        return table.events

    def prompt(self, seat):
        return referee.prompt(self.game, self.state, seat)

    def answer(self, seat, *ids):
        return self.send(Answer(seat, self.prompt(seat).id, {"card": ids}))

    def expire(self, *seats):
        return self.send(Expire(tuple(self.prompt(seat).id for seat in seats)))

    def resign(self, seat):
        return self.send(Resign(seat))

    def to_bids(self):
        while self.state.board.cheering is not None:
            self.answer(self.state.board.cheering)
        return self

    def to_end(self):
        while not self.state.result:
            seat = self.state.waiting_on[0]
            self.answer(seat, *self.prompt(seat).default["card"])
        return self

    @property
    def places(self):
        return [standing.place for standing in self.state.result.standings]
