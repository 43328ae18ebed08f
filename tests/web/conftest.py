import json
import shutil
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from benchmarks.site import serving_files
from movenext.examples import gallery
from movenext.source.limits import Limits
from movenext.views.web.page import served_playground
from movenext.views.web.pool import Allowance
from movenext.views.web.server import Playground
from web.build import build


class Served:
    def __init__(self, url):
        self.url = url
        self.address = urlsplit(url).netloc

    def send(self, method, path, body=None, **headers):
        connection = HTTPConnection(self.address, timeout=120)
        connection.request(method, path, body, headers)
        return connection

    def request(self, method, path, body=None, **headers):
        connection = self.send(method, path, body, **headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    def ask(self, text, **question):
        return json.loads(
            self.request("POST", "/answer", json.dumps({"ask": "explain", "text": text, **question})).text
        )


@contextmanager
def serving(limits, allowance, port=0):
    server = Playground(served_playground(gallery()), port, limits, allowance)
    thread = threading.Thread(target=server.run_until_stopped)
    thread.start()
    try:
        yield Served(server.url)
    finally:
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="session")
def served():
    with serving(Limits(), Allowance(seconds=120)) as server:
        yield server


@pytest.fixture
def serve_without_step_limit():
    with ExitStack() as stack:
        yield lambda **allowance: stack.enter_context(serving(Limits(steps=10**12), Allowance(**allowance)))


@pytest.fixture(scope="session")
def site(tmp_path_factory, missing_tool):
    """The static site's folder, and its address, which is not the server's root."""
    if not shutil.which("npm"):
        missing_tool("there is no `npm` on PATH")
    root = tmp_path_factory.mktemp("site")
    build(root / "some" / "where")
    with serving_files(root) as url:
        yield root / "some" / "where", f"{url}some/where/"


@pytest.fixture
def serve_on_port():
    return partial(serving, Limits(), Allowance(seconds=120))


@pytest.fixture
def visit(browser):
    """Opens a page, which must log nothing but a refused connection, and ask for nothing outside its own address."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    page = context.new_page()
    complaints, requests, homes = [], [], []
    context.on("console", lambda message: complaints.append(message.text))
    context.on("weberror", lambda error: complaints.append(str(error.error)))
    context.on("request", lambda request: requests.append(request.url))

    def visit(url, fragment=""):
        homes.append(url)
        page.goto(url + fragment)
        return page

    yield visit
    context.close()
    assert [text for text in complaints if "ERR_CONNECTION_REFUSED" not in text] == []
    assert [url for url in requests if not url.startswith((*homes, "data:", "blob:"))] == []
