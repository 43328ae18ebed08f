import json
import re

from movenext.examples import example, gallery
from movenext.options import HOST_NAMES, Options
from movenext.pipeline import Snippet
from movenext.source.limits import Limits
from movenext.views.web.answer import answer, diagram
from movenext.views.web.messages import encode
from movenext.views.web.page import export

SOMETIMES_HANGS = """
object a = new(), b = new();
Task.WaitAll(Task.Run(() => { lock (a) lock (b) { } }), Task.Run(() => { lock (b) lock (a) { } }));
"""


def result_of(text, **options):
    return answer(text, Options(**options)).result


def data_in(html):
    return json.loads(re.search(r'<script id="data" type="application/json">(.*?)</script>', html)[1])


def test_a_deadlock_has_its_lanes_its_moment_and_its_fix():
    result = result_of(example("ui-deadlock").source)
    ui, *_, pending = result.steps.timeline.lanes
    finding = result.report.findings[0]
    assert (result.report.status, result.report.hosts["console"]) == ("deadlock", "completed")
    assert (ui.name, ui.stretches[-1].status) == ("the UI thread", "blocked")
    assert sum(stretch.length for stretch in ui.stretches) == len(result.steps.recording.steps)
    assert [stretch.label for stretch in pending.stretches] == ["repository.ReadAsync"]
    assert [stretch.label for stretch in result.steps.timeline.clock.stretches] == ["0 ms", "100 ms"]
    assert (finding.id, result.steps.recording.steps[finding.step].line) == ("context-deadlock", 4)
    assert result_of(finding.fixes[0].source).report.status == "completed"


def test_the_run_that_is_stepped_is_the_one_that_the_verdict_tells_of():
    result = result_of(SOMETIMES_HANGS)
    assert Snippet(SOMETIMES_HANGS).run()[1].outcome == "completed"
    assert result.report.status == result.steps.recording.outcome == "deadlock"
    assert "Deadlock" in diagram(Snippet(SOMETIMES_HANGS), "waits")


def test_the_wait_of_the_host_for_an_async_main_is_not_drawn_as_blocking():
    def statuses(source):
        return {stretch.status for stretch in result_of(source).steps.timeline.lanes[0].stretches} & {"held", "blocked"}

    assert (statuses("await Task.Delay(1);"), statuses("Task.Delay(1).Wait();")) == ({"held"}, {"blocked"})


def test_the_verdict_of_a_long_run_need_not_wait_for_its_steps():
    def hasty(turns):
        return answer(f"for (int i = 0; i < {turns}; i++) Console.Write(i);", Options(), is_patient=False).result

    assert (hasty(2000).report.status, hasty(2000).lacks_steps, hasty(2000).steps) == ("completed", True, None)
    assert (hasty(2).lacks_steps, hasty(2).steps.recording.writes) == (False, ["0", "1"])


def test_an_endless_run_has_its_opening_steps_with_its_verdict():
    options = Options(limits=Limits(steps=50_000))
    result = answer("while (true) await Task.Delay(1);", options, is_patient=False).result
    assert (result.report.status, result.lacks_steps, result.steps.recording.left_out) == ("limit", False, "")
    assert "only its first 3,000 events are shown" in result.steps.recording.sentences[-1]


def test_overlapping_timers_are_one_stretch():
    result = result_of("await Task.WhenAll(Task.Delay(10), Task.Delay(20), Task.Delay(30));")
    assert [each.label for each in result.steps.timeline.lanes[-1].stretches] == [
        "Task.Delay(10) and others, up to 3 at once"
    ]


def test_an_error_is_placed_and_has_no_run():
    result = result_of("int x = 1;\nawait Task.Dealy(x);")
    assert (result.report.headline, result.report.mistakes) == ("Compile error (line 2)", [(2, 12)])
    assert result.steps is None


def test_no_example_is_told_in_terms_of_the_command_line():
    for each in gallery():
        report = encode(answer(each.source, Options(), is_patient=False).result.report).decode()
        assert not re.search(r"[ (]--[a-z]", each.source + report), each.name


def test_code_that_is_not_modeled_has_an_answer_and_its_steps():
    result = result_of("async Task LoadAsync() { await Task.Yield(); await Observable.Timer(delay); }")
    assert (result.report.status, result.steps is not None) == ("unknown", True)


def test_half_a_surrogate_pair_can_be_sent():
    assert json.loads(encode(["\ud83d"])) == ["\ud83d"]


def test_a_small_export_has_every_host_and_a_large_one_only_its_own():
    assert set(data_in(export(Snippet(example("ui-deadlock").source)))["results"]) == set(HOST_NAMES)
    assert list(data_in(export(Snippet("for (int i = 0; i < 3000; i++) Console.Write(i);")))["results"]) == ["console"]


def test_no_text_can_end_the_data_of_an_export():
    html = export(Snippet('throw new Exception("</script><!--<script></title>");'))
    assert (html.count("</script>"), html.count("</title>"), html.count("<!--")) == (2, 1, 0)
