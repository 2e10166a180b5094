"""What a viewer is shown of each event, and that as a line of text."""

from typing import assert_never

from cards.engine.events import Event
from cards.engine.game import Viewer
from cards.engine.words import Words, counted, listed
from cards.games.card_soccer.board import Cards, opponent
from cards.games.card_soccer.events import (
    Attacked,
    Defended,
    Drew,
    Kicked,
    Ordered,
    ShootoutBegan,
    Shuffled,
    Tossed,
    TurnBegan,
)


class ShuffledShown(Event, frozen=True, tag="shuffled"):
    """Every card went back into its pile, and both piles were shuffled."""


class DrewShown(Event, frozen=True, tag="drew"):
    """The seat drew so many cards of each kind. `cards` names them, for that seat alone."""

    seat: int
    attack: int
    defence: int
    cards: Cards | None


class OrderedShown(Event, frozen=True, tag="ordered"):
    """The seat laid out its cards for the shootout. `rows` is the order, for that seat alone."""

    seat: int
    rows: Cards | None


Public = Tossed | TurnBegan | Attacked | Defended | ShootoutBegan | Kicked
Shown = Public | ShuffledShown | DrewShown | OrderedShown


def show(event: Event, viewer: Viewer) -> Shown | None:
    match event:
        case Shuffled():
            return ShuffledShown()
        case Drew(seat=seat, cards=cards):
            known = cards if seat in viewer else None
            return DrewShown(seat, len(cards.attack), len(cards.defence), known)
        case Ordered(seat=seat, rows=rows):
            return OrderedShown(seat, rows if seat in viewer else None)
    return event if isinstance(event, Public) else None


def tell(event: Shown, words: Words) -> str:
    match event:
        case ShuffledShown():
            return "Both piles are shuffled."
        case DrewShown(seat=seat):
            return f"{words.seat(seat)} draws {_drawn(event, words)}."
        case Tossed(winner=winner):
            return f"{words.seat(winner)} wins the toss."
        case TurnBegan(number=number, attacker=attacker):
            return f"Turn {number}: {words.seat(attacker)} has the ball."
        case Attacked(seat=seat, card=card):
            return f"{words.seat(seat)} attacks with {words.card(card)}."
        case Defended(seat=seat, card=card, chosen=True):
            return f"{words.seat(seat)} stops the attack with {words.card(card)}."
        case Defended(seat=seat, card=card, goal=goal):
            outcome = f"Goal for {words.seat(opponent(seat))}!" if goal else "Saved!"
            return f"{words.card(card)} is taken from {words.seat(seat)} at random. {outcome}"
        case ShootoutBegan(number=number):
            return f"The sides are level. Shootout {number} begins."
        case OrderedShown(seat=seat):
            return f"{words.seat(seat)} is ready for the kicks."
        case Kicked(seat=seat, attack=attack, defence=defence, goal=goal):
            duel = f"{words.card(attack)} against {words.card(defence)}"
            return f"{words.seat(seat)} kicks: {duel}. {'Goal!' if goal else 'Saved!'}"
    assert_never(event)


def _drawn(event: DrewShown, words: Words) -> str:
    if event.cards:
        return words.cards(event.cards.attack + event.cards.defence)
    counts = ((event.attack, "attack card"), (event.defence, "defence card"))
    return listed(counted(count, noun) for count, noun in counts if count)
