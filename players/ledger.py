"""Booking what players earn, and the totals and levels that follow."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal
from math import isqrt

from django.conf import settings
from django.db.models import QuerySet, Sum

from players.models import LedgerLine

EXP = "exp"
LEVEL_STEP = 100


def book(line: LedgerLine) -> None:
    """Write a line, under its player's lock. Rated matches are outside the daily limit."""
    if line.kind == EXP and not line.rated:
        room = max(0, settings.DAILY_EXP_LIMIT - _exp_that_day(line.player_id, line.at))
        if line.amount > room:
            line.amount = Decimal(room)
            line.note += f" The daily limit of {settings.DAILY_EXP_LIMIT} EXP was reached."
    line.save()


def exp_of(player_id: str) -> int:
    return _exp(LedgerLine.objects.filter(player_id=player_id))


def level_at(exp: int) -> int:
    """Level 2 takes 100 EXP, and each level takes 100 more than the one before."""
    return (1 + isqrt(1 + 8 * (exp // LEVEL_STEP))) // 2


def exp_for(level: int) -> int:
    return LEVEL_STEP * level * (level - 1) // 2


def _exp_that_day(player_id: str, moment: datetime) -> int:
    day = moment.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    lines = LedgerLine.objects.filter(player_id=player_id, rated=False)
    return _exp(lines.filter(at__gte=day, at__lt=day + timedelta(days=1)))


def _exp(lines: QuerySet[LedgerLine]) -> int:
    return int(lines.filter(kind=EXP).aggregate(total=Sum("amount", default=0))["total"])
