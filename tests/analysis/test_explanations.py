import json

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import movenext
from movenext import examples
from movenext.analysis.observation import Analysis
from movenext.cli import cli
from movenext.pipeline import Snippet

DEADLOCK = examples.example("ui-deadlock").source
HANDLER = "void Go_Click(object sender, EventArgs e)\n{\n    %s\n}\n"


def told(steps):
    return {step.line: step.text for step in steps}


def run_command(source, *options):
    return CliRunner().invoke(cli, ["explain", *options], input=source)


def test_deadlock_names_both_ends_and_every_host():
    explanation = movenext.explain(DEADLOCK)
    steps = told(explanation.verdict.steps)
    assert "UI thread blocks in .Result" in steps[4]
    assert "captured the UI context" in steps[10]
    assert [host for host, outcome in explanation.hosts.items() if outcome == "deadlock"] == ["ui", "aspnet", "blazor"]


def test_a_fix_that_still_blocks_says_so():
    best, *others = movenext.explain(DEADLOCK).findings[0].fixes
    assert "async void LoadButton_Click" in best.source
    assert (best.caveat, ["still blocked" in fix.caveat for fix in others]) == ("", [True, True])


def test_configure_await_is_not_offered_before_a_control():
    source = HANDLER % "ShowAsync().Wait();" + 'async Task ShowAsync() { await Task.Delay(5); label.Text = "x"; }'
    assert [fix.title for fix in movenext.explain(source).findings[0].fixes] == ["await it, and make Go_Click async"]


def test_verdict_that_turns_on_a_guess_tells_both_ways():
    source = HANDLER % "var x = service.GetAsync().Result;"
    hanging = movenext.explain(source)
    [guess] = hanging.findings[0].guesses
    assert (hanging.answer, hanging.run.outcome, guess.turn.partition("=")[2]) == ("possible", "deadlock", "no-capture")
    blocking = movenext.explain(source, assume=guess.turn)
    assert blocking.run.outcome == "completed"
    assert movenext.explain(source, assume=guess.assume).answer == "fault"


def test_framework_call_does_not_turn_on_an_assumption():
    assert movenext.explain(HANDLER % 'var x = httpClient.GetStringAsync("a").Result;').verdict.depends == ()


def test_catch_that_misses_an_aggregate_is_named():
    source = "try { FailAsync().Wait(); }\ncatch (IOException) { }\nasync Task FailAsync() => throw new IOException();"
    assert "this is an AggregateException" in told(movenext.explain(source).verdict.steps)[2]


def test_story_tells_the_fast_path_from_a_suspension():
    steps = told(movenext.explain("await Task.CompletedTask;\nawait Task.Delay(30);").verdict.steps)
    assert "fast path" in steps[1]
    assert "resumes at 30 ms on pool thread" in steps[2]


def test_timeout_that_was_not_needed_adds_no_time_and_no_alarm():
    explanation = movenext.explain(
        "var call = api.AskAsync();\n"
        "if (await Task.WhenAny(call, Task.Delay(5000)) != call) throw new TimeoutException();"
    )
    assert explanation.verdict.headline.partition(": ")[2].startswith("it completes in 100 ms")
    assert not explanation.has_fault


def test_hang_on_another_schedule_is_sometimes_and_replays():
    source = """object a = new(), b = new();
        var one = Task.Run(() => { lock (a) { lock (b) { } } });
        var two = Task.Run(() => { lock (b) { lock (a) { } } });
        Task.WaitAll(one, two);"""
    explanation = movenext.explain(source)
    assert (explanation.run.outcome, explanation.verdict.headline[:19]) == ("completed", "Sometimes deadlocks")
    assert movenext.explain(source, schedule=explanation.sometimes.schedule).run.outcome == "deadlock"
    assert movenext.explain(explanation.findings[0].fixes[0].source).sometimes is None


def test_endless_loop_is_a_limit_with_its_output():
    explanation = movenext.explain('Console.Write("hi");\nwhile (true) { }', limits=movenext.Limits(steps=50_000))
    assert (explanation.run.outcome, explanation.run.stdout, explanation.verdict.line) == ("limit", "hi", 2)


QUEUE = "var q = new BlockingCollection<int>();"


@pytest.mark.parametrize(
    ("source", "is_endless"),
    [
        ("while (true) await Task.Yield();", True),
        ("await Go(); async Task Go() { await Task.Delay(1); await Go(); }", True),
        ("new Thread(() => { for (;;) { } }).Start();", True),
        ("var a = Task.Run(() => { for (;;) { } }); await Task.WhenAll(a, Task.Delay(1));", True),
        (
            f"{QUEUE} Task.Run(() => {{ for (;;) q.Add(1); }}); foreach (var x in q.GetConsumingEnumerable()) {{ }}",
            True,
        ),
        (f"{QUEUE} q.Add(1); foreach (var x in q.GetConsumingEnumerable()) {{ }}", False),
        ("var a = Task.Run(() => { for (;;) { } }); await Task.WhenAny(a, Task.Delay(1));", False),
        ("var i = 0; while (true) if (++i == 900000) break;", False),
        ("var i = 0; while (true) if (++i == 900000) throw new Exception();", False),
        ("_ = Go(); await Task.Delay(9000); async Task Go() { while (true) await Task.Delay(1); }", False),
        ("await Go(3); async Task Go(int n) { if (n > 0) await Go(n - 1); }", False),
    ],
)
def test_only_code_with_no_way_out_is_stopped_early(source, is_endless):
    analysis = Analysis(Snippet(source))
    assert analysis.limits.is_written_to_go_on(analysis.snippet.entries[0]) == is_endless


def test_run_longer_than_its_trace_keeps_its_outcome_and_says_so():
    source = "for (var i = 0; i < 200; i++) await Task.Yield();"
    explanation = movenext.explain(source, limits=movenext.Limits(events=100))
    assert explanation.run.outcome == "completed"
    assert "Only the first 100 events" in explanation.assumptions[-1]


def test_fix_keeps_the_untidy_paste_as_it_was():
    source = "> " + DEADLOCK.strip().replace("\n", "\n> ")
    explanation = movenext.explain(source)
    assert ">     var result = await LoadDataAsync();" in explanation.findings[0].fixes[0].source
    assert any(text.startswith("Line 1:") for text in explanation.assumptions)


def test_command_puts_the_verdict_first_and_fits_a_screen():
    result = run_command(DEADLOCK)
    assert (result.exit_code, result.output[:9]) == (0, "Deadlocks")
    assert len(result.output.splitlines()) <= 40


def test_command_checks_and_prints_json():
    result = run_command(DEADLOCK, "--json", "--check")
    assert (result.exit_code, json.loads(result.output)["findings"][0]["id"]) == (1, "context-deadlock")
    assert run_command("await Task.Delay(1);", "--check").exit_code == 0


def test_printed_text_cannot_drive_the_terminal():
    output = run_command('Console.WriteLine("\\u001b]0;x"); throw new Exception("\\u001b[2J");').output
    assert "\x1b" not in output
    assert "\\u001b[2J" in output


@settings(max_examples=15, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["{{ return {}; }}", "=> {};", "{{ var n = {}; return n + 1; }}"]), max_size=3),
    st.sampled_from([".Result", ".GetAwaiter().GetResult()", ".ConfigureAwait(false).GetAwaiter().GetResult()"]),
)
def test_awaiting_all_the_way_cures_any_chain_of_callers(bodies, blocking):
    call, methods = f"ReadAsync(){blocking}", ["async Task<int> ReadAsync() { await Task.Delay(10); return 1; }"]
    for depth, body in enumerate(bodies):
        methods.append(f"int Step{depth}() {body.format(call)}")
        call = f"Step{depth}()"
    source = HANDLER % f"Console.Write({call}.ToString());" + "\n".join(methods)
    fixed = movenext.explain(movenext.explain(source).findings[0].fixes[0].source)
    assert (fixed.run.stdout, fixed.findings) == (str(1 + sum("n + 1" in body for body in bodies)), [])


def test_a_semaphore_that_was_disposed_under_its_waiter_is_not_told_to_time_out():
    source = "var gate = new SemaphoreSlim(0);\nvar waiting = gate.WaitAsync(500);\ngate.Dispose();\nawait waiting;"
    (finding,) = movenext.explain(source).findings
    assert "gate was disposed while a task waited for it" in finding.message
    assert "timeout" not in finding.advice


def test_a_count_from_the_opening_of_an_endless_run_is_not_given_as_the_whole():
    endless = movenext.explain("while (true) await Task.Delay(1000);", limits=movenext.Limits(steps=200_000))
    assert "suspends (at least " in endless.verdict.steps[-1].text


def test_an_exception_in_a_posted_callback_does_not_go_to_the_handlers_caller():
    source = HANDLER % "IProgress<int> progress = new Progress<int>(_ => throw new Exception()); progress.Report(1);"
    assert "thrown in a posted callback" in " ".join(run_command(source).output.split())


def ids(source, **options):
    return [finding.id for finding in movenext.explain(source, **options).findings]


@pytest.mark.parametrize(
    ("items", "other", "expected"),
    [
        ("urls", "var rest = new[] { 1, 2 }.Skip(1).Take(1);", ["unbounded-concurrency"]),
        ("urls", "var gate = new SemaphoreSlim(1); await gate.WaitAsync(); gate.Release();", ["unbounded-concurrency"]),
        ("urls.Take(4)", "", []),
        ("some", "var some = urls.Take(4).ToList();", []),
    ],
)
def test_only_a_limit_on_the_items_themselves_bounds_a_fan_out(items, other, expected):
    fan_out = f"await Task.WhenAll({items}.Select(url => httpClient.GetAsync(url)));"
    assert ids(f"public async Task FetchAsync(List<string> urls) {{ {other} {fan_out} }}") == expected


@pytest.mark.parametrize("name", ["GetStats", "CheckStats", "SaveStats"])
def test_the_name_of_a_method_does_not_hide_awaits_in_a_row(name):
    method = f"static async Task<int> {name}(int id) {{ await Task.Delay(100); return id; }}"
    assert ids(f"var a = await {name}(1); var b = await {name}(2); Console.Write(a + b); {method}") == [
        "sequential-awaits"
    ]


def test_injected_services_are_not_told_to_run_together():
    source = """public class Reports(IUserService users, IOrderService orders)
    {
        public async Task<int> CountAsync() => await users.TallyAsync() + await orders.TallyAsync();
    }"""
    assert ids(source) == []


def test_task_run_around_undeclared_code_stays_unless_the_caller_is_on_the_pool():
    source = "public async Task OpenAsync() => await Task.Run(() => loader.LoadAsync());"
    assert [ids(source, host=host) for host in ("ui", "console", "aspnetcore")] == [[], [], ["needless-task-run"]]


def test_a_task_is_followed_through_the_method_that_hands_it_on():
    source = "Task SaveAsync() => Task.Delay(50);\nSaveAsync();\nawait Task.Delay(100);"
    assert [(each.id, each.line) for each in movenext.explain(source).findings] == [("not-awaited", 2)]


def test_the_call_at_fault_is_told_from_another_on_its_line():
    source = "await Task.Delay(1); Task.Delay(2); await Task.Delay(3);"
    assert movenext.explain(source).findings[0].fixes[0].source.count("await Task.Delay") == 3


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("namespace App; public class Shell { public void Done() { Sounds.PlayAsync(); Log.Write(1); } }", []),
        (
            "namespace App; public class Shell { public async Task Done() { Sounds.PlayAsync(); Log.Write(1); }"
            "public async Task AllDone() { await Sounds.PlayAsync(); } }",
            ["not-awaited"],
        ),
        (HANDLER % "var has = Dispatcher.InvokeIfNeededAsync(() => items.Any()).GetAwaiter().GetResult();", []),
        (HANDLER % 'Task.Run(() => label1.InvokeSafe(() => label1.Text = "done"));', []),
        ("namespace App; public class C : Controller { public IActionResult Get() => Ok(Errors.AllAsync()); }", []),
        ("public async Task GoAsync() { Updates.Done = new TaskCompletionSource(); await Updates.Done.Task; }", []),
        (
            "public async Task<bool> Go(IUnit unit) => await unit.Disk.IsNewAsync() & await unit.Disk.IsUpAsync();",
            [],
        ),
        (HANDLER % "STATask.Run(() => library.Commit());", []),
        (
            "async void Go_Click(object sender, EventArgs e) { var done = new TaskCompletionSource();"
            "page.Loaded += (_, _) => done.SetResult(); await done.Task; }",
            [],
        ),
        (
            "public async Task GoAsync(CancellationToken token) { token.ThrowIfCancellationRequested();"
            "await Install(); async Task Install() => await Fonts.InstallAsync(); }",
            [],
        ),
        (HANDLER % "Task.Run(() => { var form = new Form(); form.ShowDialog(); });", []),
        (
            "public class Copy(IPageContext context) { public async Task RunAsync() {"
            "var items = context.Selected.ToList(); await Task.Delay(items.Count); } }",
            [],
        ),
        (
            "public class App { public static TaskCompletionSource Exit = new();"
            "public async Task RunAsync() => await Exit.Task; }",
            [],
        ),
    ],
)
def test_a_finding_does_not_rest_on_a_guess_that_is_likely_wrong(source, expected):
    assert ids(source) == expected


@pytest.mark.parametrize(
    ("member", "findings"),
    [
        ("static readonly ValueTask<int> Count = new(1);", []),
        ("static readonly ValueTask<int> Count;", []),
        ("static ValueTask<int> Count { get; } = new(Task.FromResult(1));", []),
        ("static readonly ValueTask<int> Count = CountAsync();", ["valuetask-reused"]),
        ("static ValueTask<int> Count => new(1);", ["valuetask-reused"]),
    ],
)
def test_only_a_finished_value_task_that_a_type_keeps_may_be_awaited_twice(member, findings):
    source = f"""class Counter {{
        {member}
        static async ValueTask<int> CountAsync() {{ await Task.Delay(1); return 1; }}
        static async Task Main() {{ var count = Count; Console.Write(await count + await count); }}
    }}"""
    assert [each.id for each in movenext.explain(source).findings] == findings
