import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from click.testing import CliRunner

from movenext.cli import cli
from movenext.examples import example
from movenext.views.web.server import LARGEST_BODY

HELLO = 'Console.WriteLine("hello");'
QUESTION = json.dumps({"ask": "explain", "text": HELLO})
ENDLESS = "long turns = 0; while (true) turns++;"
ENDLESS_QUESTION = json.dumps({"ask": "explain", "text": ENDLESS})


def writes(reply):
    return reply["answer"]["result"]["steps"]["recording"]["writes"]


def test_it_listens_on_loopback_and_sends_a_strict_policy(served):
    response = served.request("GET", "/")
    policy = response.headers["Content-Security-Policy"]
    assert served.url.startswith("http://127.0.0.1:")
    assert response.status == 200
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and "*" not in policy


@pytest.mark.parametrize(
    "host", ["example.test", "example.test:{port}", "127.0.0.1.example.test:{port}", "localhost", ""]
)
def test_a_foreign_host_header_is_refused(served, host):
    host = host.format(port=urlsplit(served.url).port)
    assert served.request("GET", "/", Host=host).status == 403
    assert served.request("POST", "/answer", QUESTION, Host=host).status == 403


@pytest.mark.parametrize("origin", ["http://example.test", "null", "http://127.0.0.1", "https://{address}"])
def test_a_foreign_origin_header_is_refused(served, origin):
    assert served.request("POST", "/answer", QUESTION, Origin=origin.format(address=served.address)).status == 403


def test_its_own_page_is_answered_under_either_name(served):
    for host in (served.address, served.address.replace("127.0.0.1", "localhost")):
        response = served.request("POST", "/answer", QUESTION, Host=host, Origin=f"http://{host}")
        assert writes(json.loads(response.text)) == ["hello\n"]


def test_an_oversized_body_is_refused_whether_or_not_it_gives_its_length(served):
    body = b" " * (LARGEST_BODY + 1)
    for response in (served.request("POST", "/answer", body), served.request("POST", "/answer", iter([body]))):
        assert (response.status, "256 KB" in response.text) == (413, True)


@pytest.mark.parametrize("body", [b"", b"[]", b'{"text": "\xff"}', b'{"text": ""}', b'{"ask": "explain", "text": 1}'])
def test_a_malformed_question_is_refused(served, body):
    assert served.request("POST", "/answer", body).status == 400


def test_a_diagram_is_drawn_for_the_chosen_host(served):
    source = example("ui-deadlock").source
    assert "UI thread" in served.ask(source, ask="draw", kind="timeline")["answer"]
    assert "UI thread" not in served.ask(source, ask="draw", kind="timeline", settings={"host": "console"})["answer"]
    assert served.ask("int x = ;", ask="draw", kind="states")["failure"].startswith("Line 1: expected an expression")


@pytest.mark.parametrize(
    ("allowance", "reason"), [({"seconds": 0.2}, "took more than 0.2 seconds"), ({"megabytes": 1}, "more than 1 MB")]
)
def test_a_greedy_snippet_is_stopped_and_its_worker_replaced(serve_without_step_limit, allowance, reason):
    served = serve_without_step_limit(**allowance)
    for _ in range(3):
        assert reason in served.ask(ENDLESS)["failure"]


def test_dropped_questions_do_not_hold_up_the_latest(serve_without_step_limit):
    served = serve_without_step_limit(seconds=3600)
    assert writes(served.ask(HELLO)) == ["hello\n"]
    stale = [served.send("POST", "/answer", ENDLESS_QUESTION) for _ in range(4)]
    assert served.request("GET", "/").status == 200
    for connection in stale:
        connection.close()
    assert writes(served.ask(HELLO)) == ["hello\n"]


def test_a_port_in_use_gets_a_clear_message(served):
    port = urlsplit(served.url).port
    result = CliRunner().invoke(cli, ["serve", "--port", str(port), "--no-open"])
    assert result.exit_code == 2
    assert f"port {port} is in use" in result.stderr


def signal_a_busy_server(number):
    """Gives the server once it has ended, with what it wrote, its workers, and the connection that was waiting."""
    command = [sys.executable, "-m", "movenext", "serve", "--port", "0", "--no-open", "--limit", f"steps={10**12}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = urlsplit(server.stdout.readline().split()[4]).netloc
            busy, quick = HTTPConnection(address, timeout=120), HTTPConnection(address, timeout=120)
            busy.request("POST", "/answer", ENDLESS_QUESTION)
            quick.request("POST", "/answer", QUESTION)
            assert writes(json.load(quick.getresponse())) == ["hello\n"]
            workers = psutil.Process(server.pid).children()
        finally:
            server.send_signal(number)
        try:
            # The workers share its standard error, so this waits for them too.
            return server, server.communicate(timeout=20), workers, busy
        except subprocess.TimeoutExpired:
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
            raise


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_exits_quietly_in_the_middle_of_a_job_and_leaves_no_worker():
    server, output, workers, busy = signal_a_busy_server(signal.SIGINT)
    assert (output, server.returncode) == (("", ""), 0)
    assert busy.getresponse().status == 503
    assert len(workers) == 2 and not any(worker.is_running() for worker in workers)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGHUP")
def test_a_busy_worker_ends_with_a_server_that_is_hung_up_on():
    server, output, workers, _ = signal_a_busy_server(signal.SIGHUP)
    assert (output, server.returncode, len(workers)) == (("", ""), -signal.SIGHUP, 2)
