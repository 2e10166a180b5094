"""A match's options, what a catalogue needs to be playable, and the cards that a match pins."""

from collections.abc import Sequence
from random import Random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from cards.engine.cards import Card, newest, split_key
from cards.engine.events import AnySetup
from cards.engine.game import GameOptions
from cards.engine.playbooks import PlaybookRules
from cards.games.sports_fan.cards import Basic, Play, Trophy
from cards.games.sports_fan.effects import GainCard, walk
from cards.games.sports_fan.starter import starter_playbooks

PLAYS_IN_SUPPLY = 10
SEATS = range(2, 5)


class Options(GameOptions, frozen=True):
    """`plays` holds the keys of up to ten Play cards. The rest of the ten are drawn at random."""

    plays: Annotated[tuple[str, ...], Meta(max_length=PLAYS_IN_SUPPLY)] = ()


PLAYBOOKS = PlaybookRules(
    starter=starter_playbooks,
    of_card=lambda card: card.playbook if isinstance(card, Play) else None,
    picked=lambda options: options.plays,
)


def card_faults(cards: Sequence[Card]) -> list[str]:
    plays = _plays(cards)
    basics = [card for card in newest(cards) if isinstance(card, Basic)]
    faults = [_too_few(plays)] if len(plays) < PLAYS_IN_SUPPLY else []
    if not any(card.starting for card in basics):
        faults.append("Decks would start empty: no Point or Trophy card has `starting` copies.")
    if not any(isinstance(card, Trophy) and card.ends_game for card in basics):
        faults.append("No Trophy is marked `ends_game` in its newest version.")
    faults += [
        f"The starting decks would use up the pile of '{card.key}'. Make the pile larger."
        for card in basics
        if not all(card.pile_size(seats) for seats in SEATS)
    ]
    known = {_first_key(card.key) for card in cards}
    faults += [
        f"'{play.key}' gains '{effect.card}', but there is no such card."
        for play in plays
        for effect in walk(play.effects)
        if isinstance(effect, GainCard) and _first_key(effect.card) not in known
    ]
    return faults


def option_faults(options: Options, cards: Sequence[Card]) -> list[tuple[str, str]]:
    by_key = {card.key: card for card in cards}
    latest = {_first_key(card.key): card.key for card in newest(cards)}
    faults = []
    for index, key in enumerate(options.plays):
        if key not in by_key:
            fault = f"There is no card '{key}'."
        elif not isinstance(by_key[key], Play):
            fault = f"'{key}' is not a Play card. Point and Trophy cards are in every Supply."
        elif _first_key(key) in map(_first_key, options.plays[:index]):
            fault = f"{by_key[key].name} is already picked. A Supply has one pile of each Play."
        elif key != latest[_first_key(key)]:
            fault = f"'{key}' has been updated. Pick '{latest[_first_key(key)]}' instead."
        else:
            continue
        faults.append((f"/plays/{index}", fault))
    if len(plays := _plays(cards)) < PLAYS_IN_SUPPLY:
        faults.append(("/plays", _too_few(plays)))
    return faults


def settle(options: Options, cards: Sequence[Card], rng: Random) -> Options:
    if len(plays := _plays(cards)) < PLAYS_IN_SUPPLY:
        raise ValueError(_too_few(plays))
    picked = {_first_key(key) for key in options.plays}
    rest = [play.key for play in plays if _first_key(play.key) not in picked]
    drawn = rng.sample(rest, PLAYS_IN_SUPPLY - len(options.plays))
    return replace(options, plays=(*options.plays, *drawn))


def in_use(setup: AnySetup) -> tuple[Card, ...]:
    basics = [card for card in newest(setup.cards) if isinstance(card, Basic)]
    plays = [card for card in setup.cards if card.key in setup.options.plays]
    return tuple(sorted([*basics, *plays], key=lambda card: card.key))


def _plays(cards: Sequence[Card]) -> list[Play]:
    return [card for card in newest(cards) if isinstance(card, Play)]


def _first_key(key: str) -> str:
    return split_key(key)[0]


def _too_few(plays: Sequence[Play]) -> str:
    return f"A Supply takes {PLAYS_IN_SUPPLY} different Play cards, and there are {len(plays)}."
