"""What line-ups score and how they place, as pure functions of cards and plays.

A score is in hundredths in a rated event, and otherwise in hits.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cards.games.speedball_go import energy
from cards.games.speedball_go.board import POSITIONS, Board, LineUp, Parts, Placing, Play
from cards.games.speedball_go.cards import PlayerCard
from cards.games.speedball_go.effects import Effect, Lower, NoDraws, Raise, ScoreEffect
from cards.games.speedball_go.terms import RATED_EVENTS, Contest

HUNDREDTHS = 100

Team = Sequence[tuple[PlayerCard, int]]
"""The cards of a line-up, each with its printed value in the round's event."""


def plain(event: Contest, score: int) -> float:
    """A score as it is shown: 8.5 in a rated event, or 85 hits."""
    return score / HUNDREDTHS if event in RATED_EVENTS else score


def printed(event: Contest, card: PlayerCard, position: int = 0) -> int:
    """The card's own value. `position` is its index in a Relay team."""
    if event == "relay":
        return int(getattr(card, POSITIONS[position]))
    if event == "speed_solo":
        return card.right + card.left + card.fore + card.back
    return round(float(getattr(card, event)) * HUNDREDTHS)


def score(
    event: Contest,
    lineup: LineUp,
    field: str | None,
    plays: Iterable[Play],
    cards: Mapping[str, Any],
) -> Parts:
    team = [(cards[key], printed(event, cards[key], n)) for n, key in enumerate(lineup.cards)]
    from_field = sum(
        _amount(event, effect, team) * (-1 if isinstance(effect, Lower) else 1)
        for effect in (cards[field].effects if field else ())
    )
    from_attributes = 0
    for play, effect in _in_force(plays, cards):
        own = play.seat == lineup.seat
        if own and isinstance(effect, Raise):
            from_attributes += _amount(event, effect, team)
        elif not own and isinstance(effect, Lower) and (effect.all or play.target == lineup.seat):
            from_attributes -= energy.damage_taken(event, lineup, _amount(event, effect, team))
    own_value = sum(value for _, value in team)
    parts = (own_value, from_field, energy.captain_bonus(event, lineup), from_attributes)
    return Parts(*parts, total=max(0, sum(parts)))


def placings(
    event: Contest,
    lineups: Sequence[LineUp],
    field: str | None,
    plays: Sequence[Play],
    cards: Mapping[str, Any],
) -> tuple[Placing, ...]:
    """Equal scores share the higher place, but No Draws splits a tie for the highest."""
    scores = [score(event, lineup, field, plays, cards) for lineup in lineups]
    highest = max((parts.total for parts in scores), default=0)
    no_draws = {play.seat for play, does in _in_force(plays, cards) if isinstance(does, NoDraws)}
    merits = [
        (parts.total, parts.total == highest and lineup.seat in no_draws)
        for lineup, parts in zip(lineups, scores, strict=True)
    ]
    return tuple(
        Placing(lineup.seat, lineup.cards, parts, 1 + sum(other > merit for other in merits))
        for lineup, parts, merit in zip(lineups, scores, merits, strict=True)
    )


def as_it_stands(board: Board) -> tuple[Placing, ...]:
    """How the round would end if nobody played another attribute."""
    contest, field = board.contest, board.field.card if board.field else None
    return placings(board.round.event, contest.lineups, field, contest.plays, board.cards)


def _in_force(plays: Iterable[Play], cards: Mapping[str, Any]) -> list[tuple[Play, Effect]]:
    standing = (play for play in plays if not play.cancelled)
    return [(play, effect) for play in standing for effect in cards[play.card].effects]


def _amount(event: Contest, effect: ScoreEffect, team: Team) -> int:
    """A flat amount counts once if any card meets the conditions; a percentage is of those."""
    if effect.events and event not in effect.events:
        return 0
    values = [value for card, value in team if _meets(card, effect)]
    if not values:
        return 0
    if effect.percent:
        return sum(values) * effect.percent // 100
    return round(effect.rating * HUNDREDTHS) if event in RATED_EVENTS else effect.hits


def _meets(card: PlayerCard, effect: ScoreEffect) -> bool:
    return (
        effect.gender in (None, card.gender)
        and effect.club in ("", card.club)
        and effect.nationality in ("", card.nationality)
        and effect.active in (None, card.active)
        and (not effect.classes or card.card_class in effect.classes)
    )
