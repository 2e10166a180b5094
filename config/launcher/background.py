"""Runs Celery and makes a file once it is at work: `python -m ... READY_FILE ARGUMENTS`."""

import sys
import warnings
from pathlib import Path

from celery import signals
from celery.bin.celery import celery
from celery.exceptions import SecurityWarning

if __name__ == "__main__":
    ready_file, *arguments = sys.argv[1:]
    # Under root it would tell the operator to pass --uid, which `scorebook up` does not take.
    warnings.filterwarnings("ignore", "You.re running the worker with superuser", SecurityWarning)
    for started in (signals.worker_ready, signals.beat_init):
        started.connect(lambda **_: Path(ready_file).touch(), weak=False)
    celery(["--app=config.celery:app", "--quiet", *arguments, "--loglevel=WARNING"])
