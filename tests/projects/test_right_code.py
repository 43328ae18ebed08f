"""Right code that a run of one slice sees only in part, each beside the mistake that must still be found."""

import pytest

import movenext
from movenext.binding.codebase import members, slices

WINUI = '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><UseWinUI>true</UseWinUI></PropertyGroup></Project>'
PADDING = "var unused = 0;" + " unused++;" * 60
"""Makes a member too long for a slice of a large codebase."""
REPLIES = """class Replies
{
    record Pending(TaskCompletionSource<int> Source);
    readonly Queue<Pending> pending = new();
    public Task<int> NextAsync()
    {
        var source = new TaskCompletionSource<int>();
        KEEP
        return source.Task;
    }
    public void Give() { if (pending.TryDequeue(out var first)) first.Source.SetResult(1); }
}
class Asker(Replies replies) { async void Ask_Click(object s, EventArgs e) => await replies.NextAsync(); }
"""
KEPT = REPLIES.replace("KEEP", "pending.Enqueue(new Pending(source));")
ANSWERER = "class Answerer(Replies replies) { void Answer_Click(object s, EventArgs e) => replies.Give(); }"
SKIPPED = """class Loader
{
    readonly TaskCompletionSource<int> loaded = new();
    void Finish() => loaded.SetResult(1);
    async void Load_Click(object s, EventArgs e)
    {
        try { int.Parse("no number"); Finish(); } catch (FormatException) { }
        await loaded.Task;
    }
}
"""


@pytest.fixture(params=["small", "large"])
def found_in(request, write, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(members, "SMALL_CODEBASE", 0)
        monkeypatch.setattr(slices, "_OTHER_CODE", 100)

    def found_in(code):
        write({"App.csproj": WINUI, "App.cs": code})
        report = movenext.check(".")
        assert report.coverage.reached == report.coverage.total > 0
        assert report.problems == []
        return [(each.id, "possible" if each.guesses else "fault") for each in report.findings]

    return found_in


def test_a_source_that_another_entry_completes_is_no_hang(found_in):
    assert found_in(KEPT + ANSWERER) == []


@pytest.mark.parametrize(
    "code", [KEPT, REPLIES.replace("KEEP", "") + ANSWERER, SKIPPED], ids=["nobody calls it", "not kept", "skipped"]
)
def test_a_source_that_no_other_entry_can_complete_is_a_hang(found_in, code):
    assert found_in(code) == [("never-completed", "fault")]


def test_a_source_whose_setter_is_left_out_is_no_hang(found_in, monkeypatch):
    monkeypatch.setattr(slices, "_LEADING_CODE", 50)
    code = SKIPPED.replace('int.Parse("no number"); ', "").replace("=> loaded.SetResult(1);", "{ PADDING SET }")
    assert found_in(code.replace("PADDING", PADDING).replace("SET", "loaded.SetResult(1);")) == []


def test_a_dispose_that_is_left_out_disposes_nothing_else(found_in):
    code = """class Icon : IDisposable { public void Dispose() { PADDING } }
    class View
    {
        async void Load_Click(object s, EventArgs e)
        {
            new Icon().Dispose();
            await RefreshAsync();
        }
    }"""
    assert found_in(code.replace("PADDING", PADDING)) == []


def test_each_call_of_a_chain_is_a_guess_of_its_own(found_in):
    code = """class View
    {
        void Test_Click(object s, EventArgs e)
        {
            var verified = new ManualResetEvent(false);
            mock.When(each => each.Save()).Do(call => { verified.WaitOne(); });
            verified.Set();
        }
    }"""
    assert found_in(code) == [("never-completed", "possible")]


@pytest.mark.parametrize(("call", "expected"), [("EnqueueAsync", []), ("DispatchAsync", ["context-deadlock"])])
def test_enqueue_async_skips_the_queue_on_the_ui_thread(found_in, call, expected):
    code = f"class View {{ void Add_Click(object s, EventArgs e) => dispatcherQueue.{call}(() => 1).Wait(); }}"
    assert [id for id, _ in found_in(code)] == expected


def test_a_short_member_that_releases_a_semaphore_is_never_left_out(found_in, monkeypatch):
    monkeypatch.setattr(slices, "_OTHER_CODE", 0)
    code = """class Releaser(SemaphoreSlim gate) : IDisposable { public void Dispose() => gate.Release(); }
    class View
    {
        async void Save_Click(object s, EventArgs e)
        {
            var gate = new SemaphoreSlim(1);
            await gate.WaitAsync();
            new Releaser(gate).Dispose();
            await gate.WaitAsync();
            gate.Release();
        }
    }"""
    assert found_in(code) == []


def test_a_constructor_keeps_what_corrects_its_parameter(found_in):
    code = """class Limiter
    {
        readonly SemaphoreSlim gate;
        public Limiter(int most = 0)
        {
            if (most <= 0) most = 4;
            gate = new SemaphoreSlim(most);
        }
        public async Task PassAsync() { await gate.WaitAsync(); gate.Release(); }
    }
    class View { async void Save_Click(object s, EventArgs e) => await new Limiter().PassAsync(); }"""
    assert found_in(code) == []


def test_a_generic_member_that_is_left_out_fills_its_out_parameter(found_in):
    code = """struct Reply { public int Profile; }
    class View
    {
        static void Read<T>(out T reply) where T : struct { PADDING reply = default; }
        async void Load_Click(object s, EventArgs e)
        {
            Read(out Reply reply);
            await device.SetAsync(reply.Profile);
        }
    }"""
    assert found_in(code.replace("PADDING", PADDING)) == []


@pytest.mark.parametrize("setup", ["A.CallTo(() => db.SaveChangesAsync())", "dbMock.Setup(_ => db.SaveChangesAsync())"])
def test_the_call_that_a_mock_is_set_up_with_is_not_made(found_in, setup):
    code = (
        f"class Tests(DbContext db) {{ [Fact] public async Task Saves() {{ {setup}; await db.SaveChangesAsync(); }} }}"
    )
    assert found_in(code) == []


def test_a_library_base_class_can_be_made_of_an_unknown(found_in):
    code = """class Data(int capacity) : Dictionary<string, int>(capacity) { public int Delay = 1; }
    class View { async void Load_Click(object s, EventArgs e) => await Task.Delay(new Data(store.Count).Delay); }"""
    assert found_in(code) == []


def test_a_loop_ends_though_its_enumerator_is_an_unknown(found_in):
    code = """class Data : Dictionary<string, string> { public void Visit() { foreach (var (key, text) in this) { } } }
    class View
    {
        void Load_Click(object s, EventArgs e)
        {
            ((Data)store.Get()).Visit();
            Task.Delay(500).Wait();
        }
    }"""
    assert found_in(code) == [("sync-over-async", "fault")]


def test_a_loop_that_lets_go_of_the_context_is_no_spin_though_the_run_is_stopped_in_it(write):
    code = """class View
    {
        async void Load_Click(object s, EventArgs e)
        {
            for (var at = 0; at < 3; at++)
            {
                await Task.Delay(1);
                var note = NoteAsync();
                if (SynchronizationContext.Current != null) Draw(12);
                await note;
            }
        }
        async Task NoteAsync() => await Task.Yield();
        int Draw(int depth) => depth == 0 ? 1 : Draw(depth - 1) + Draw(depth - 1);
    }"""
    write({"App.csproj": WINUI, "App.cs": code})
    report = movenext.check(".", limits=movenext.Limits(steps=500))
    assert (report.findings, len(report.problems)) == ([], 1)
