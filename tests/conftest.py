import os
import shutil

import pytest

from web import bundle


def pytest_sessionstart(session):
    """The page is tested as its sources are now, not as they were when the package was installed."""
    if not hasattr(session.config, "workerinput") and bundle.is_stale() and shutil.which("npm"):
        bundle.bundle()


@pytest.fixture(scope="session")
def missing_tool():
    """Skips the test for want of a tool. In CI, which installs them all, it fails the test instead."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="module")
def browser(missing_tool):
    """Playwright's `Browser`, for the Chromium on PATH. While it is open, no other test can call `asyncio.run`."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        missing_tool("there is no `chromium` on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium)
        yield launched
        launched.close()


@pytest.fixture(autouse=True)
def _default_width(monkeypatch):
    """Text is wrapped to the screen, which must not be the one that pytest happens to run on."""
    monkeypatch.setenv("COLUMNS", "110")
