import pytest

import movenext
from movenext import examples

FAULTY = {
    "async-void": ("exception", "async-void"),
    "configure-await": ("exception", "cross-thread-ui"),
    "elided-async": ("exception", "disposed-before-completion"),
    "endpoint": ("completed", "token-not-forwarded"),
    "fake-async": ("completed", "blocking-in-async"),
    "fan-out": ("completed", "unbounded-concurrency"),
    "forgotten-await": ("completed", "not-awaited"),
    "lock-order": ("deadlock", "wait-cycle"),
    "lost-update": ("completed", "data-race"),
    "semaphore": ("deadlock", "semaphore-leak"),
    "shared-dbcontext": ("exception", "concurrent-dbcontext"),
    "start-new": ("completed", "nested-task"),
    "starvation": ("completed", "sync-over-async"),
    "task-run-for-cpu": ("completed", "ui-blocked"),
    "task-run-for-io": ("completed", "needless-task-run"),
    "ui-deadlock": ("deadlock", "context-deadlock"),
    "when-all": ("completed", "sequential-awaits"),
}


@pytest.mark.parametrize("name", FAULTY)
def test_faulty_example_has_one_mistake_and_a_twin(name):
    explanation = movenext.explain(examples.example(name).source)
    causes = [finding.id for finding in explanation.findings if finding.cause is None]
    assert (explanation.run.outcome, *causes) == FAULTY[name]
    assert f"{name}-fixed" in examples.names()


@pytest.mark.parametrize("name", [name for name in examples.names() if name not in FAULTY])
def test_other_example_is_clean_and_gets_a_story(name):
    explanation = movenext.explain(examples.example(name).source)
    assert (explanation.run.outcome, explanation.findings, explanation.sometimes) == ("completed", [], None)
    assert explanation.verdict.steps
