"""Turns a lobby into a game in play."""

import msgspec

from cards import catalogue
from cards.engine import referee
from cards.engine.chance import match_key
from cards.engine.events import Setup
from matches import events, log
from matches.log import Loaded
from matches.models import Seat
from matches.refusals import Unplayable


def begin(match: Loaded) -> Loaded:
    """Close the gaps between seats, pin the cards, and deal. The caller holds the match's lock."""
    game, seats = match.state.game, list(Seat.objects.filter(match_id=match.id).order_by("number"))
    cards = catalogue.published(game)
    if faults := game.card_faults(cards):
        raise Unplayable(f"{Unplayable.detail} {' '.join(faults)}")

    seated = events.Seated(
        lobby_seats=tuple(seat.number for seat in seats),
        bots=tuple(seat.bot for seat in seats),
        entropy=tuple(seat.entropy for seat in seats),
    )
    for number, seat in enumerate(seats):
        if seat.number != number:
            Seat.objects.filter(id=seat.id).update(number=number)

    options = msgspec.convert(match.state.terms.options, game.types.options)
    setup = referee.pinned(game, Setup(len(seats), options, cards))
    table = referee.start(game, setup, match_key(match.state.seed, seated.entropy))
    return log.append(match, [seated, *table.events], play=table.state)
