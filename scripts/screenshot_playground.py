"""Writes docs/images/playground.png. Run it from the repository's root: `python -m scripts.screenshot_playground`."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.playground import serving

IMAGE = Path(__file__).resolve().parent.parent / "docs" / "images" / "playground.png"


def main() -> None:
    with serving() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 800}, color_scheme="light")
        page.goto(url)
        page.locator(".cycle").wait_for()
        # Pointing at the await shows what it became.
        page.locator("#source .cm-line", has_text="await").hover()
        page.wait_for_timeout(1000)
        page.screenshot(path=IMAGE)
    print(f"Wrote {IMAGE} ({IMAGE.stat().st_size // 1000} KB)")


if __name__ == "__main__":
    main()
