"""The service's own settings, with one more route: the view that commands are compared with."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.urls"
