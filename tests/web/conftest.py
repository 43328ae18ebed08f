import json
import threading
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from movenext.examples import gallery
from movenext.source.limits import Limits
from movenext.views.web.page import playground
from movenext.views.web.pool import Allowance
from movenext.views.web.server import Playground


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
        return json.loads(self.request("POST", "/answer", json.dumps({"text": text, **question})).text)


@contextmanager
def serving(limits, allowance):
    server = Playground(playground(gallery(), "ui-deadlock"), 0, limits, allowance)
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
