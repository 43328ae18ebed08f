"""What the interpreter tells the trace and the schedule search."""

from movenext.pipeline import Snippet
from movenext.runtime.chooser import Chooser
from movenext.trace import events


def run(source, detail, **options):
    snippet = Snippet(source)
    return snippet.run_entry(snippet.entries[0], detail, **options)


def lines_of(trace, kind):
    return [event.line for event in trace if isinstance(event, kind)]


def test_each_statement_is_one_event():
    source = "int n = 0;\nwhile (n < 2)\n    n++;\nConsole.Write(n switch { 2 => 'y', _ => 'n' });"
    assert lines_of(run(source, "statements").trace, events.Statement) == [1, 2, 3, 2, 3, 2, 4]
    assert lines_of(run(source, "scheduling").trace, events.Statement) == []


def test_only_the_users_throw_and_catch_are_reported():
    source = """try { await FailAsync(); }
    catch (FormatException) { }
    async Task FailAsync() {
        try { throw new FormatException(); }
        finally { await Task.Yield(); }
    }"""
    trace = run(source, "scheduling").trace
    assert (lines_of(trace, events.ExceptionThrown), lines_of(trace, events.ExceptionCaught)) == ([4], [2])


def test_a_compiled_program_keeps_nothing_from_a_run():
    snippet = Snippet("Console.Write(++C.Count); class C { public static int Count = 5; }")
    assert [snippet.run("outcome")[1].stdout for _ in range(2)] == ["6", "6"]


class PreemptOnce(Chooser):
    def __init__(self, at):
        super().__init__()
        self.at = at

    def choose(self, options, is_preemption):
        return int(self.position == self.at)


def test_a_search_can_preempt_between_a_read_and_a_write():
    source = "int n = 0; var t = new Thread(() => n++); t.Start(); n++; t.Join(); Console.Write(n);"
    assert {run(source, "outcome", chooser=PreemptOnce(at)).stdout for at in range(10)} == {"1", "2"}
