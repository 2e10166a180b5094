"""Tells every web process that something changed. It says where to look, never what is there."""

from collections.abc import Iterable


def announce(match_id: str | None, player_ids: Iterable[str]) -> None:
    """Called after the commit: the match has a new entry, or these players' feeds have news."""
