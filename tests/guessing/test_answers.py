"""Unknowns, guesses, the search that turns them, and the four answers."""

import pytest
from click.testing import CliRunner

import movenext
from movenext.cli import cli

WORK = "async Task<int> WorkAsync() { await Task.Delay(5); return 1; }"


def handler(body, members=""):
    return f"void Go_Click(object sender, EventArgs e)\n{{\n{body}\n}}\n{WORK}\n{members}"


BEHIND_A_GUESS = {
    "a flag": "if (!order.IsPending) return; else if (order.IsSmall) await2(); else WorkAsync().Wait();",
    "a miss": "var hit = cache.Find(1); Log(hit?.Name); if (hit != null) return; WorkAsync().Wait();",
    "a coalescing": "var size = cache.Size ?? WorkAsync().Result;",
    "a catch": "try { printer.Print(); } catch (TimeoutException x) when (x.Message != null) { WorkAsync().Wait(); }",
    "a later case": "switch (job.Kind) { case 1: Task.Run(() => { }); break; case 2: WorkAsync().Wait(); break; }",
    "a helper's flag": "if (IsLate()) WorkAsync().Wait(); bool IsLate() { if (job.IsNew) return true; return false; }",
    "a count": "var n = 0; foreach (var row in rows) if (++n % 100 == 0) WorkAsync().Wait();",
}


@pytest.mark.parametrize("body", BEHIND_A_GUESS.values(), ids=BEHIND_A_GUESS)
def test_a_hang_behind_a_guess_is_possible_and_its_guesses_replay_it(body):
    source = handler(body)
    explanation = movenext.explain(source)
    hang = explanation.findings[0]
    assert (explanation.answer, explanation.run.outcome, hang.id) == ("possible", "deadlock", "context-deadlock")
    assert explanation.verdict.headline.startswith("Deadlocks if ")
    assert movenext.run(source, schedule=explanation.run.schedule or None).outcome == "deadlock"
    assert movenext.run(source, assume=[guess.assume for guess in hang.guesses]).outcome == "deadlock"


def test_turning_a_needed_guess_round_ends_the_hang_and_assuming_it_makes_a_fault():
    source = handler("if (order.IsPending) WorkAsync().Wait();")
    [guess] = movenext.explain(source).findings[0].guesses
    assert (guess.line, guess.text, guess.assume) == (3, "`order.IsPending` is true", "3:5=true")
    assert movenext.run(source, assume=guess.turn).outcome == "completed"
    assert movenext.run(source, assume="order.IsPending=false").outcome == "completed"
    assert movenext.explain(source, assume=guess.assume).answer == "fault"


def test_a_guess_that_the_fault_does_not_need_is_not_named():
    source = handler("if (job == null) throw new Exception(); if (job.IsLoud) Log(1); WorkAsync().Wait();")
    explanation = movenext.explain(source)
    assert (explanation.answer, explanation.findings[0].guesses) == ("fault", ())
    assert [guess.is_needed for guess in explanation.guesses] == [False, False]


def test_a_schedule_with_guesses_fits_once_it_is_written_into_a_comment():
    source = handler(BEHIND_A_GUESS["a catch"])
    stored = f"// schedule: {movenext.explain(source).run.schedule}\n{source}"
    assert (movenext.run(source).outcome, movenext.run(stored).outcome) == ("completed", "deadlock")


def test_a_member_that_no_entry_leads_to_is_started_and_that_is_a_guess():
    source = handler("Task.Run(() => { });", "int Size => WorkAsync().Result;")
    explanation = movenext.explain(source)
    assert (explanation.answer, [guess.entry for guess in explanation.findings[0].guesses]) == ("possible", ["Size"])
    assert movenext.run(source, schedule=explanation.run.schedule).outcome == "deadlock"


def test_the_same_question_gets_the_same_answer():
    source = (
        "if (a.On) Console.Write(1); if (!a.On) Console.Write(2); if (a.Kind == 1 && a.Kind == 2) Console.Write(3);"
    )
    assert [movenext.run(source, assume=f"1:5={option}").stdout for option in ("true", "false")] == ["1", "2"]


def test_a_guess_in_a_negated_test_is_set_as_it_is_written():
    source = "if (a.Find() != null) { await Task.Delay(1); Console.Write(1); }"
    assert [movenext.run(source, assume=f"1:5={option}").stdout for option in ("true", "false")] == ["1", ""]


@pytest.mark.parametrize(
    "body",
    [
        "var bytes = Convert.FromBase64String(entry.Icon); var last = bytes[bytes.Length - 9] / entry.Size;",
        "string text = await api.GetAsync(); var day = DateTime.Parse(text.Split(';')[7].Substring(40, 2));",
        "var sizes = new Dictionary<string, int>(); string key = entry.Key; var size = sizes[key];",
        "int[] ids = api.Ids(); var only = ids.Single(id => id > 3) + ids[99];",
        "async Task Walk(Node node) { foreach (var child in node.Children) await Walk(child); } await Walk(root);",
        "if (await api.CountAsync() != 7) throw new InvalidOperationException();",
        "var task = api.GetAsync(); var got = task.IsCompletedSuccessfully ? task.Result : await task;",
    ],
)
def test_unknown_data_causes_no_exception_and_leaves_nothing_unreached(body):
    explanation = movenext.explain(f"async Task RunAsync() {{ {body} await Task.Delay(1); }}")
    assert (explanation.answer, explanation.run.outcome, explanation.coverage.unreached) == ("clear", "completed", ())


def test_an_empty_collection_does_not_excuse_a_throw_in_its_loop():
    source = (
        "void Run(List<Row> rows) { rows.ForEach(async row => { await row.SaveAsync(); throw new Exception(); }); }"
    )
    explanation = movenext.explain(source)
    assert (explanation.run.outcome, [finding.id for finding in explanation.findings]) == ("exception", ["async-void"])


def test_awaiting_the_default_scheduler_leaves_the_ui_thread():
    source = "async void Go_Click(object sender, EventArgs e) { await TaskScheduler.Default; label1.Text = null; }"
    assert [finding.id for finding in movenext.explain(source).findings] == ["cross-thread-ui"]


def test_an_overload_that_forwards_unknown_arguments_does_not_call_itself():
    source = """public async Task SaveAsync(IEnumerable<Row> rows) => await SaveAsync(Wrap(rows));
    public async Task SaveAsync(IEnumerable<Cell> cells) => await Task.Delay(1);"""
    assert movenext.explain(source).answer == "clear"


def test_a_wait_that_nothing_reaches_is_no_all_clear():
    explanation = movenext.explain("var n = 1;\nif (n > 1)\n    await Task.Delay(1);\nawait Task.Yield();")
    coverage = explanation.coverage
    assert (explanation.answer, coverage.reached, coverage.total) == ("unknown", 1, 2)
    assert explanation.verdict.headline.startswith("Cannot tell: line 3 was not reached, because ")


def test_what_is_not_modeled_is_a_gap_that_stops_no_other_work():
    use = "Observable.Interval(period).Subscribe(Tick);"
    assert movenext.explain(f"{use} await Task.Delay(1);").answer == "unknown"
    assert movenext.explain(handler(f"{use} WorkAsync().Wait();")).answer == "fault"


def test_whether_a_lambda_is_an_action_can_be_turned():
    source = "async Task RunAsync() { rows.Each(async row => await row.SaveAsync()); await Task.Yield(); }"
    kinds = [movenext.lower(f"// assume: Each={option}\n{source}").text for option in ("func", "action")]
    assert ["AsyncVoidMethodBuilder" in text for text in kinds] == [False, True]


@pytest.mark.parametrize(
    ("source", "status"),
    [
        (handler("WorkAsync().Wait();"), 1),
        (handler(BEHIND_A_GUESS["a miss"]), 1),
        ("var n = 1; if (n > 1) await Task.Delay(1);", 0),
        ("await Task.Delay(1);", 0),
    ],
    ids=["fault", "possible", "unknown", "clear"],
)
def test_check_fails_on_what_is_certain_or_possible(source, status):
    assert CliRunner().invoke(cli, ["explain", "--check"], input=source).exit_code == status


def test_only_verbose_lists_the_guesses_that_do_not_matter():
    source = handler("if (job.IsLoud) Log(1); if (job.IsNew) WorkAsync().Wait();")
    short, long = (CliRunner().invoke(cli, ["explain", *more], input=source).output for more in ([], ["--verbose"]))
    assert ["job.IsNew` is true (" in short, "IsLoud` is true (" in short, "IsLoud` is true (" in long] == [
        True,
        False,
        True,
    ]


@pytest.mark.parametrize("assumed", ["99:1=true", "1:1=2s", "1:1=maybe"])
def test_a_place_that_cannot_be_set_is_refused(assumed):
    with pytest.raises(movenext.SourceError, match="cannot assume"):
        movenext.run("if (a.On) await Task.Delay(1);", assume=assumed)


def test_an_element_of_an_unknown_span_can_be_written():
    helper = "void Mark(Span<byte> bytes) { bytes[0] = 1; bytes[1]++; }"
    assert movenext.explain(handler("Mark(pool.Take()); WorkAsync().Wait();", helper)).answer == "fault"


def test_the_data_context_of_a_window_is_no_database():
    body = "_ = Task.WhenAll(DataContext.Items.LoadAsync(), DataContext.Users.LoadAsync()).ContinueWith(_ => { });"
    assert "concurrent-dbcontext" not in {finding.id for finding in movenext.explain(handler(body)).findings}
    assert "concurrent-dbcontext" in {
        each.id for each in movenext.explain(handler(body.replace("DataC", "_dataC"))).findings
    }


@pytest.mark.parametrize(
    ("head", "making"),
    [
        ("using System.Timers;", "new Timer(400); timer.Elapsed += (_, _) => Console.Write(1); timer.Start()"),
        ("", "new Timer(400); timer.Elapsed += (_, _) => Console.Write(1); timer.Start()"),
        ("", "new Timer(_ => Console.Write(1)); timer.Change(400, 400)"),
        ("", "new Timer(_ => Console.Write(1), null, 400, 400); var watch = new Stopwatch(); watch.Start()"),
        ("using System.Threading;", "new Timer(_ => Console.Write(1), null, 400, 400)"),
    ],
)
def test_a_timer_is_the_one_that_the_usings_or_its_use_show(head, making):
    assert movenext.run(f"{head} var timer = {making}; await Task.Delay(1000);").stdout == "11"


def test_a_timer_that_ticks_is_a_uis():
    source = """void Go_Click(object sender, EventArgs e)
    { var timer = new Timer(); timer.Tick += async (_, _) => { await Task.Delay(5); label1.Text = "a"; }; }"""
    explanation = movenext.explain(source)
    assert (explanation.answer, explanation.coverage.reached) == ("clear", 1)


@pytest.mark.parametrize(
    "statement", ["Interlocked.Add(ref Total, await store.ReadAsync());", "Bind(() => store.ReadAsync().Forget());"]
)
def test_what_has_no_say_in_when_code_runs_leaves_no_gap(statement):
    assert movenext.explain(f"public async Task GoAsync() {{ await Task.Yield(); {statement} }}").answer == "clear"


def test_the_run_that_is_shown_is_the_one_that_an_assumption_steers():
    source = """void Show_Click(object sender, EventArgs e) { if (cache.IsStale) LoadAsync().Wait(); }
    async Task LoadAsync() => await Task.Delay(1);"""
    explanation = movenext.explain(source, assume=["1:51=false"])
    assert (explanation.shown_entry.name, [each.assume for each in explanation.guesses]) == (
        "Show_Click",
        ["1:51=false"],
    )
