"""When a `JoinableTaskFactory` deadlocks, and where it runs code. The answers are read from the library's source."""

import pytest

import movenext

FORM = """
class Editor : Form {{
    JoinableTaskFactory factory;
    void Save_Click(object sender, EventArgs e) {{ {} }}
    static void Where() => Console.Write(Thread.CurrentThread.IsThreadPoolThread ? "p" : "m");
    async Task<int> LoadAsync() {{ await Task.Delay(10); Where(); return 7; }}
    async Task HopAsync() {{ await TaskScheduler.Default; Where(); await factory.SwitchToMainThreadAsync(); Where(); }}
}}
"""


@pytest.mark.parametrize(
    ("body", "printed"),
    [
        ("Console.Write(factory.Run(LoadAsync));", "m7"),
        ("factory.Run(HopAsync);", "pm"),
        ("factory.Run(() => Task.Run(HopAsync));", "pm"),
        ("factory.Run(async () => { await Task.Yield(); factory.Run(LoadAsync); });", "m"),
        ("Console.Write(factory.RunAsync(LoadAsync).Join());", "m7"),
        ("var load = factory.RunAsync(LoadAsync); factory.Run(async () => Console.Write(await load));", "m7"),
        ("var hop = factory.RunAsync(HopAsync); factory.Run(() => hop.JoinAsync());", "pm"),
        ("factory.Run(() => factory.RunAsync(LoadAsync).Task);", "m"),
        ('BeginInvoke(() => Console.Write("b")); factory.Run(LoadAsync);', "mb"),
        ('factory.Run(async () => { _ = LoadAsync(); }); Console.Write("r"); Application.Run();', "rm"),
        ("Task.Run(() => factory.Run(LoadAsync)).Wait();", "p"),
        ("new Thread(() => factory.Run(LoadAsync)).Start();", "m"),
        ("Console.Write(ThreadHelper.JoinableTaskFactory.Run(() => LoadAsync()) + 1);", "m8"),
        ("JoinableTaskFactory.Run(async () => { await TaskScheduler.Default.SwitchTo(); Where(); });", "p"),
        ("factory.Run(async () => { await Task.Run(Where); await grid.SwitchToMainThreadAsync(); Where(); });", "pm"),
        ("new JoinableTaskFactory(new JoinableTaskContext()).Run(LoadAsync);", "m"),
        ('try { factory.Run(async () => int.Parse("x")); } catch (FormatException) { Where(); }', "m"),
        (
            """var stop = new CancellationTokenSource(5);
            Task.Run(async () => {
                try { await factory.SwitchToMainThreadAsync(stop.Token); }
                catch (OperationCanceledException) { Where(); }
            }).Wait();""",
            "p",
        ),
    ],
)
def test_a_blocked_thread_runs_the_work_that_it_has_joined(body, printed):
    run = movenext.run(FORM.format(body))
    assert (run.outcome, run.stdout) == ("completed", printed)


@pytest.mark.parametrize(
    "body",
    [
        "var load = LoadAsync(); factory.Run(() => load);",
        "var hop = HopAsync(); factory.Run(async () => await hop);",
        "var load = factory.RunAsync(LoadAsync); factory.Run(() => load.Task);",
        "factory.RunAsync(LoadAsync).Task.Wait();",
        "HopAsync().Wait();",
        "factory.Run(async () => LoadAsync().Wait());",
        "factory.Run(() => Task.Run(() => Invoke(() => Where())));",
        "Task.Run(() => factory.Run(HopAsync)).Wait();",
        "new JoinableTaskContext().Factory.Run(HopAsync);",
    ],
)
def test_it_runs_no_other_work(body):
    explanation = movenext.explain(FORM.format(body))
    assert (explanation.run.outcome, explanation.findings[0].id) == ("deadlock", "context-deadlock")


def test_with_no_main_thread_a_switch_stays_where_it_is():
    source = """
        var factory = new JoinableTaskContext().Factory;
        factory.Run(async () => {
            await Task.Delay(1); Console.Write(Thread.CurrentThread.IsThreadPoolThread);
            await TaskScheduler.Default; await factory.SwitchToMainThreadAsync();
            Console.Write(Thread.CurrentThread.IsThreadPoolThread);
        });
    """
    assert movenext.run(source).stdout == "FalseTrue"


def test_every_schedule_runs_a_switch_once():
    found = movenext.explore(FORM.format("factory.Run(() => Task.Run(HopAsync));"))
    assert {(run.outcome, run.stdout) for run in found.results} == {("completed", "pm")}


@pytest.mark.parametrize(
    ("header", "is_reported"),
    [("void Save()", False), ("async Task SaveAsync()", True), ("void Save_Click(object sender, EventArgs e)", True)],
)
def test_run_is_a_fault_only_where_an_await_would_do(header, is_reported):
    source = f"class Editor : Form {{ public {header} {{ ThreadHelper.JoinableTaskFactory.Run(store.SaveAsync); }} }}"
    assert bool(movenext.explain(source).findings) == is_reported


def test_a_combined_token_ends_a_wait():
    source = """
        using Microsoft.VisualStudio.Threading;
        using var both = CancellationToken.None.CombineWith(new CancellationTokenSource(5).Token);
        await new TaskCompletionSource<int>().Task.WithCancellation(both.Token);
    """
    assert movenext.run(source).exception == "System.OperationCanceledException"


def test_its_lazy_is_not_taken_for_another_librarys():
    source = "var lazy = new AsyncLazy<int>(async () => 1, factory); await lazy.GetValueAsync();"
    assert movenext.explain(source).answer == "unknown"
