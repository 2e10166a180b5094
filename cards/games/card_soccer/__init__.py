"""Card Soccer: two seats trade attacks for 20 turns, and settle a level game on penalties."""

from cards.engine.game import Game, GameOptions, Types
from cards.games.card_soccer import (
    artwork,
    board,
    cards,
    events,
    questions,
    redeal,
    rules,
    show,
    view,
)
from cards.games.card_soccer.bots.strong import strong
from cards.games.card_soccer.starter import starter_cards


class Options(GameOptions, frozen=True):
    """Card Soccer has no options."""


GAME = Game[board.Board](
    id="card-soccer",
    name="Card Soccer",
    rules=1,
    seats=range(2, 3),
    types=Types(
        card=cards.AnyCard,
        face=cards.AnyCard,
        options=Options,
        event=events.Stored,
        shown=show.Shown,
        view=view.View,
    ),
    starter_cards=starter_cards,
    card_faults=cards.card_faults,
    draw=artwork.draw,
    backs=artwork.BACKS,
    board=board.unplayed,
    start=rules.start,
    decide=rules.decide,
    evolve=events.evolve,
    scores=rules.scores,
    question=questions.question,
    view=view.view,
    show=show.show,
    tell=show.tell,
    redeal=redeal.redeal,
    census=board.census,
    own_bots={"strong": strong},
)
