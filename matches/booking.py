"""Writes a finished match into its players' ledgers, once."""

from collections.abc import Iterator
from decimal import Decimal

from django.db import transaction
from django.utils import timezone

from cards.engine.rewards import exp_earned
from matches.log import Loaded
from matches.models import Match
from players import ledger
from players.models import LedgerLine


@transaction.atomic
def book(match: Loaded) -> None:
    unbooked = Match.objects.filter(id=match.id, booked_at=None)
    if unbooked.update(booked_at=timezone.now(), wake_at=None):
        # Players are locked in one order everywhere, so two bookings cannot deadlock.
        for line in sorted(_lines(match), key=lambda line: line.player_id):
            ledger.book(line)


def _lines(match: Loaded) -> Iterator[LedgerLine]:
    state = match.state
    assert state.play
    rewards = state.game.rewards(state.play.board)
    for sitter in match.sitters:
        if sitter.player_id is None:
            continue
        exp, note = exp_earned(state.play, rewards, sitter.seat)
        others = [(kind, amounts[sitter.seat], "") for kind, amounts in rewards.amounts.items()]
        for kind, amount, why in [(ledger.EXP, Decimal(exp), note), *others]:
            yield LedgerLine(
                player_id=sitter.player_id,
                match=match.id,
                seat=sitter.seat,
                game=state.game.id,
                kind=kind,
                amount=amount,
                note=why,
                at=state.at,
            )
