"""Celery tasks of the matches app."""

from celery import shared_task

from matches import queue, waking


@shared_task(name="matches.sweep")
def sweep() -> None:
    waking.sweep()


@shared_task(name="matches.wake")
def wake(match_id: str) -> None:
    waking.wake(match_id)


@shared_task(name="matches.pair")
def pair() -> None:
    queue.pair_all()


@shared_task(name="matches.play_bots")
def play_bots(match_id: str) -> None:
    waking.play_bots(match_id)
