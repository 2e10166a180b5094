"""Some tests need a tool that a newcomer's machine may lack. Only CI must have them all."""

import os

import pytest


def give_up(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
