"""The static site in Chromium, from a plain file server on loopback, beside the same package run natively."""

import gzip
import json
import shutil
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measure import Figure, seconds, time_ratio
from movenext.examples import gallery
from movenext.platform.stack import on_deep_stack
from movenext.source.limits import DEFAULT_LIMITS
from movenext.views.web.messages import Job, question_in
from movenext.views.web.replies import reply_to
from web.build import build

_START_A_WORKER = """url => new Promise((resolve) => {
  const worker = new Worker(url, { type: "module" });
  let settle = resolve;
  worker.onmessage = ({ data }) => "loaded" in data || settle(data);
  window.ask = (question) => new Promise((resolve) => ((settle = resolve), worker.postMessage(question)));
})"""


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def serving_files(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietFiles, directory=folder)) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class Worker:
    """The site's worker with no page around it."""

    def __init__(self, page: Page, url: str, site: Path) -> None:
        runtime = next(site.glob("runtime-*")).name
        page.goto(f"{url}{runtime}/NOTICES.txt")
        started = page.evaluate(_START_A_WORKER, "worker.js")
        assert started == {"isReady": True}, started
        self._page = page

    def ask(self, question: dict[str, object]) -> str:
        posted: dict[str, str] = self._page.evaluate("question => ask(question)", json.dumps(question))
        assert "reply" in posted, posted
        assert posted["reply"].startswith('{"answer"'), posted
        return posted["reply"]


@on_deep_stack
def native_reply(question: dict[str, object]) -> str:
    return reply_to(Job(question_in(json.dumps(question)), DEFAULT_LIMITS)).decode()


def _seconds_to_first_answer(browser: Browser, url: str) -> float:
    """With nothing cached."""
    with browser.new_context() as context:
        page = context.new_page()
        taken = seconds(lambda: (page.goto(url), page.locator(".cycle").wait_for()))
    time.sleep(1)
    return taken


def _slowdown(worker: Worker, source: str) -> float:
    edits = count()

    def question() -> dict[str, object]:
        return {"ask": "explain", "text": f"// {next(edits)}\n{source}"}

    return time_ratio(lambda: worker.ask(question()), lambda: native_reply(question()), repeats=3)


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch, serving_files(site := Path(scratch)) as url, sync_playwright() as playwright:
        build(site)
        size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in site.rglob("*") if path.is_file())
        yield Figure("Every file of the site, gzipped", size / 1e6, "MB", at_most=10)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        first = statistics.median(_seconds_to_first_answer(browser, url) for _ in range(3))
        yield Figure("Opening to the first answer", first, "s", at_most=5)
        worker = Worker(browser.new_page(), url, site)
        ratios = {example.name: _slowdown(worker, example.source) for example in gallery()}
    slowest = max(ratios, key=ratios.__getitem__)
    yield Figure("Later answers against native, median of the gallery", statistics.median(ratios.values()), "x", 5)
    yield Figure(f"Later answers against native, worst (`{slowest}`)", ratios[slowest], "x", at_most=5)
