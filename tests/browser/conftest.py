"""These tests drive Chromium against a real `scorebook up`. CI may not skip them."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    # One to a module: while Playwright's loop runs, Django refuses the database to other tests.
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not chromium:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("There is no browser: put `chromium` on the PATH, or name one in CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
