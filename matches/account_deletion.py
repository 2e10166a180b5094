"""Deleting an account. The log names only seats, so other players' matches stay whole."""

from django.db import transaction
from django.db.models import QuerySet

from matches import booking, commands, events, lobby, lobby_lock, log
from matches.models import QueueTicket, Seat
from players import credentials, stripe_calls
from players.accounts import Caller
from players.models import Player
from players.refusals import StaffAccount


def delete(caller: Caller, password: str | None) -> None:
    """Each step commits alone and can be repeated, so no two locks are held in a new order."""
    player = credentials.account(caller.id)
    if player.username is not None:
        credentials.confirm(player, password)
    if player.is_staff:
        raise StaffAccount
    stripe_calls.stop_payments(player.id)
    left: set[str] = set()
    while not _remove_unless_busy(player.id, left):
        QueueTicket.objects.filter(player_id=player.id).delete()
        for match_id in list(_unsettled(player.id, left).values_list("match_id", flat=True)):
            _leave(match_id, caller)
            left.add(match_id)


@transaction.atomic
def _remove_unless_busy(player_id: str, left: set[str]) -> bool:
    # This lock holds back every new row that would point to the player, such as a seat.
    player = Player.objects.select_for_update().filter(id=player_id).first()
    if player is None:
        return True
    if QueueTicket.objects.filter(player=player).exists() or _unsettled(player_id, left).exists():
        return False
    player.seats.update(deck=None, entropy=None)
    player.delete()
    return True


def _unsettled(player_id: str, left: set[str]) -> QuerySet[Seat]:
    seats = Seat.objects.filter(player_id=player_id, match__booked_at=None)
    resigned = seats.filter(match_id__in=left, match__status__in=["playing", "finished"])
    return seats.exclude(match__status="cancelled").exclude(id__in=resigned)


@transaction.atomic
def _leave(match_id: str, caller: Caller) -> None:
    match = lobby_lock.locked(match_id, caller)
    seat, state = match.seat_of(caller.id), match.state
    if seat is None:
        return
    if state.status in ("setup", "ready"):
        if state.terms.queued:
            log.append(match, [events.Cancelled("service")])
        else:
            lobby.leave(match_id, caller)
    elif state.status == "playing" and state.play and seat in state.play.playing:
        match, _ = commands.send(match_id, caller, None, {})
    if match.state.status == "finished":
        booking.book(match)  # Now, while there is still a rating to have been beaten.
