"""Celery tasks of the cards app."""

from celery import shared_task

from cards.balance import reports


@shared_task(name="cards.balance")
def balance(report_id: int) -> None:
    reports.make(report_id)


@shared_task(name="cards.resume_reports")
def resume_reports() -> None:
    reports.resume()
