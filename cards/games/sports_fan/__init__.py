"""Sports Fan: two to four seats build decks of Plays and Points, to own the most Trophies."""

from cards.engine.game import Game, Types
from cards.games.sports_fan import (
    artwork,
    board,
    cards,
    catalogue,
    events,
    faces,
    folding,
    questions,
    redeal,
    rules,
    show,
    telling,
    view,
)
from cards.games.sports_fan.balance import BALANCE
from cards.games.sports_fan.starter import starter_cards
from cards.games.sports_fan.steady import steady
from cards.games.sports_fan.strong.bot import strong

GAME = Game[board.Board](
    id="sports-fan",
    name="Sports Fan",
    rules=1,
    seats=catalogue.SEATS,
    types=Types(
        card=cards.AnyCard,
        face=faces.Face,
        options=catalogue.Options,
        event=events.Stored,
        shown=show.Shown,
        view=view.View,
    ),
    starter_cards=starter_cards,
    card_faults=catalogue.card_faults,
    face=faces.face,
    draw=artwork.draw,
    backs=artwork.BACKS,
    playbooks=catalogue.PLAYBOOKS,
    option_faults=catalogue.option_faults,
    settle=catalogue.settle,
    in_use=catalogue.in_use,
    board=board.unplayed,
    start=rules.start,
    decide=rules.decide,
    go_on=rules.go_on,
    evolve=folding.evolve,
    scores=rules.scores,
    question=questions.question,
    view=view.view,
    show=show.show,
    tell=telling.tell,
    redeal=redeal.redeal,
    census=board.census,
    balance=BALANCE,
    own_bots={"steady": steady, "strong": strong},
)
