"""The one way out for events: what a viewer is shown of each, and that in words."""

from collections.abc import Iterable

from cards.engine.events import (
    Answered,
    Asked,
    Event,
    Expired,
    Finished,
    Left,
    PublicEvent,
    Started,
    StartedShown,
    Withdrawn,
)
from cards.engine.game import AnyGame, Viewer
from cards.engine.words import Words


def show(game: AnyGame, event: Event, viewer: Viewer) -> Event | None:
    if isinstance(event, Started):
        return StartedShown(event.rules, event.setup.seats)
    return event if isinstance(event, PublicEvent) else game.show(event, viewer)


def shown(game: AnyGame, events: Iterable[Event], viewer: Viewer) -> list[Event]:
    return [seen for event in events if (seen := show(game, event, viewer))]


def tell(game: AnyGame, event: Event, words: Words) -> str:
    """A line of text made from an event as it was shown, so it can give nothing more away."""
    match event:
        case StartedShown():
            return f"{game.name} begins."
        case Asked(seat=seat):
            return f"Waiting for {words.seat(seat)}."
        case Answered(seat=seat):
            return f"{words.seat(seat)} has chosen."
        case Expired(seat=seat):
            return f"{words.seat(seat)} ran out of time."
        case Withdrawn(seat=seat):
            return f"{words.seat(seat)} need not answer."
        case Left(seats=seats, reason=reason):
            return f"{words.seats(seats)} {reason}."
        case Finished(result=result):
            first = (standing.seat for standing in result.standings if standing.place == 1)
            return f"The match is over. First place: {words.seats(first)}."
    return game.tell(event, words)
