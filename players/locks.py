"""The lock under which a player's totals and belongings change."""

from players.models import Player


def lock(*player_ids: str) -> set[str]:
    """Lock these players until the transaction ends, and give those who still exist.

    Locks are always taken in id order, so two transactions cannot wait on each other.
    """
    rows = Player.objects.select_for_update(no_key=True).filter(id__in=player_ids).order_by("id")
    return set(rows.values_list("id", flat=True))
