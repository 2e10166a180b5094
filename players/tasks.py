"""Celery tasks of the players app."""

from celery import shared_task

from players.rest import idempotency


@shared_task(name="players.tidy")
def tidy() -> None:
    idempotency.forget_old_answers()
