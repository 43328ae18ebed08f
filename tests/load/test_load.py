import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import movenext
from movenext.analysis.load import load, sending
from movenext.cli import cli
from movenext.examples import example
from movenext.options import Options
from movenext.pipeline import Snippet
from movenext.source.limits import Limits
from movenext.views.load.picture import draw_load


def handler(body, members=""):
    return f"class Api {{ {members}\n public async Task Get() {{ {body} }} }}"


AWAITING = handler("await Task.Delay(100);")
GATE = "static SemaphoreSlim gate = new(2);"


def test_awaiting_holds_no_thread_and_has_no_bottleneck():
    report = movenext.load(AWAITING, requests=200)
    assert (report.host, report.succeeded, report.p50_ms, report.p99_ms) == ("aspnetcore", 200, 100, 100)
    assert (report.throughput, report.peak_blocked, report.bottleneck.kind) == (2000, 0, "none")
    assert report.assumptions[0].startswith("The host is aspnetcore, because nothing shows another")


def test_a_starved_server_looks_idle():
    report = movenext.load(example("starvation").source, requests=100)
    assert (report.bottleneck.kind, report.peak_blocked, report.cpu_use) == ("threads", 100, 0)
    assert "blocked in .Result on line 4" in report.bottleneck.evidence


def test_queries_go_through_the_connection_pool_in_batches():
    report = movenext.load(example("connection-pool").source, requests=100, assume="connections=10")
    assert (report.bottleneck.kind, report.p50_ms, report.p95_ms, report.throughput) == ("connections", 500, 1000, 100)
    assert "holds 10 connections" in report.assumptions[-1]


def test_requests_fail_when_no_connection_comes_in_time():
    report = movenext.load(example("connection-pool").source, requests=200, assume="connections=1")
    (failure,) = report.failures
    assert (failure.exception, failure.count) == ("System.InvalidOperationException", report.failed)
    assert report.failed in (49, 50)  # The 151st would start just as the 15 s end.


@pytest.mark.parametrize(
    ("source", "host", "kind", "elapsed_ms"),
    [
        (handler("await gate.WaitAsync(); await Task.Delay(100); gate.Release();", GATE), None, "semaphore", 2000),
        (handler("gate.Wait(); Thread.Sleep(100); gate.Release();", GATE), None, "semaphore", 2000),
        (handler("lock (gate) Thread.Sleep(100);", GATE), None, "lock", 4000),
        (handler("Thread.Sleep(100);"), None, "threads", 500),
        (handler("await Task.Run(() => Render());"), None, "cpu", 500),
        (handler("Thread.Sleep(100);"), "ui", "ui-thread", 4000),
    ],
)
def test_the_bottleneck_is_what_was_waited_for(source, host, kind, elapsed_ms):
    report = movenext.load(source, host, requests=40)
    assert (report.bottleneck.kind, report.elapsed_ms) == (kind, elapsed_ms)
    assert report.cpu_use == (kind == "cpu")


def test_deadlocked_requests_are_unfinished():
    source = handler("LoadAsync().Wait();", "async Task LoadAsync() => await Task.Delay(10);")
    report = movenext.load(source, "aspnet", requests=20)
    assert (report.outcome, report.unfinished, report.p50_ms) == ("deadlock", 20, None)


def test_limits_grow_with_the_requests():
    snippet = Snippet(example("starvation").source, Options(limits=Limits(threads=10, steps=1000)))
    assert load(snippet, 50).succeeded == 50


def test_progress_is_reported(monkeypatch):
    monkeypatch.setattr(sending, "_SECONDS_PER_REPORT", 0)
    reports = []
    load(Snippet(AWAITING), 3, 1, reports.append)
    assert (reports[0].ended, reports[-1].ended, reports[-1].elapsed_ms) == (0, 3, 2100)


@pytest.mark.parametrize("setting", [{"requests": 0}, {"requests": 10**7}, {"rate": 0}, {"rate": float("nan")}])
def test_a_senseless_load_is_refused(setting):
    with pytest.raises(movenext.SourceError, match="must be"):
        movenext.load(AWAITING, **setting)


@settings(max_examples=15, derandomize=True, deadline=None)
@given(
    st.sampled_from(["await Task.Delay(30);", "Task.Delay(30).Wait();", "Thread.Sleep(30);", "throw null;", ""]),
    st.integers(1, 40),
    st.none() | st.floats(1, 1000),
)
def test_the_figures_agree_with_one_another(body, requests, rate):
    report = movenext.load(handler(body), requests=requests, rate=rate, cores=2)
    assert report.succeeded + report.failed == requests
    assert 30 * ("30" in body) <= report.p50_ms <= report.p95_ms <= report.p99_ms <= report.elapsed_ms
    if report.timeline:
        assert max(moment.threads for moment in report.timeline) == report.peak_threads >= report.peak_blocked
        assert max(moment.latency_ms or 0 for moment in report.timeline) == report.p99_ms


def test_the_command_compares_files_and_draws_them(tmp_path):
    arguments = ["load", "example:starvation", "example:starvation-fixed", "--requests", "50"]
    shown = CliRunner().invoke(cli, [*arguments, "-o", str(tmp_path / "load.svg")]).stdout
    assert "modeled" in shown
    assert ["Peak", "blocked", "50", "0"] in [line.split() for line in shown.splitlines()]
    assert "Bottleneck: the thread pool" in "".join(ElementTree.parse(tmp_path / "load.svg").getroot().itertext())
    listed = json.loads(CliRunner().invoke(cli, [*arguments, "--json"]).stdout)
    assert [report["bottleneck"]["kind"] for report in listed] == ["threads", "none"]


def test_a_file_name_stays_text_in_the_picture_of_a_load_that_took_no_time():
    picture = draw_load([("<b>&\x1b.cs", movenext.load(handler(""), requests=1))])
    assert "<b>&\\u001b.cs" in ElementTree.fromstring(picture).itertext()
