"""Runs Celery and makes a file once it is at work: `python -m ... READY_FILE ARGUMENTS`."""

import sys
from pathlib import Path

from celery import signals
from celery.bin.celery import celery

if __name__ == "__main__":
    ready_file, *arguments = sys.argv[1:]
    for started in (signals.worker_ready, signals.beat_init):
        started.connect(lambda **_: Path(ready_file).touch(), weak=False)
    celery(["--app=config.celery:app", "--quiet", *arguments, "--loglevel=WARNING"])
