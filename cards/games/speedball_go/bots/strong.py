"""A bot that plans the whole match: which rounds to fight for, and with what."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from cards.engine.commands import Picks
from cards.engine.prompts import Option, Prompt
from cards.games.speedball_go.bots.forecast import Forecast, form
from cards.games.speedball_go.bots.plan import plan
from cards.games.speedball_go.bots.sight import Sight
from cards.games.speedball_go.bots.spending import attribute_to_play
from cards.games.speedball_go.view import View

FIELD_LASTS = 0.8
"""The chance that a field is still in force a round later, while a rival holds one."""
FIELD_KEPT = 0.02
"""What a field in hand is worth, in points for each round to come."""


def strong(view: View, prompt: Prompt, cards: Mapping[str, Any], rng: Random) -> Picks:
    sight = Sight(view, cards)
    choice = prompt.choices[0]
    match prompt.kind:
        case "lineup":
            teams = plan(sight, Forecast(sight).odds(sight.field), sight.field)
            return sight.lineup_picks(prompt, teams[0])
        case "positions":
            return sight.position_picks()
        case "field":
            option = _field_to_play(sight, choice.options)
        case _:
            option = attribute_to_play(sight, choice.options)
    return {choice.name: (option.id,) if option else ()}


def _field_to_play(sight: Sight, options: Sequence[Option]) -> Option | None:
    """The field that does more for the planned teams than for the rivals, if by enough."""
    forecast = Forecast(sight)
    teams = plan(sight, forecast.odds(sight.field), sight.field)
    lasts = FIELD_LASTS if any(side.hand.field for side in sight.rivals) else 1

    def worth(field: str | None) -> float:
        card = sight.cards[field] if field else None
        rounds = zip(sight.rounds, forecast.odds(field), teams, strict=True)
        return sum(
            lasts**n * odds.worth(sum(form(sight.cards[key], card)[each.event] for key in team))
            for n, (each, odds, team) in enumerate(rounds)
        )

    best = max(options, key=lambda option: worth(option.card))
    gain = worth(best.card) - worth(sight.field)
    return best if gain > FIELD_KEPT * (len(teams) - 1) else None
