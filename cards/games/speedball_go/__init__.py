"""Speedball GO: two to four seats spend 30 athletes each on 18 rounds, to keep the most face up."""

from cards.engine.game import Game, Types
from cards.games.speedball_go import (
    artwork,
    board,
    cards,
    catalogue,
    dealing,
    decks,
    energy,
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
from cards.games.speedball_go.balance import BALANCE
from cards.games.speedball_go.bots.greedy import greedy
from cards.games.speedball_go.bots.strong import strong
from cards.games.speedball_go.packs import PACKS
from cards.games.speedball_go.starter import starter_cards

GAME = Game[board.Board](
    id="speedball-go",
    name="Speedball GO",
    rules=1,
    seats=range(2, 5),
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
    packs=PACKS,
    decks=decks.RULES,
    option_faults=catalogue.option_faults,
    settle=catalogue.settle,
    in_use=catalogue.in_use,
    board=dealing.unplayed,
    start=rules.start,
    decide=rules.decide,
    go_on=rules.go_on,
    evolve=folding.evolve,
    scores=rules.scores,
    rewards=energy.rewards,
    question=questions.question,
    view=view.view,
    show=show.show,
    tell=telling.tell,
    redeal=redeal.redeal,
    census=board.census,
    balance=BALANCE,
    modes=({"mode": "simple"}, {"mode": "energy"}),
    own_bots={"greedy": greedy, "strong": strong},
)
