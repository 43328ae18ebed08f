"""Each mistake gets Roslyn's code, on the line where it is made."""

import pytest

import movenext
from movenext.binding import bind
from movenext.grammar import parse
from movenext.source.diagnostics import SourceError
from movenext.source.limits import Limits

AWAITER = "class A { public W GetAwaiter() => new(); } "
MISTAKES = [
    ("CS4033", "void M() { await Task.Yield(); }"),
    ("CS4033", "C() { await Task.Yield(); }"),
    ("CS4032", "int M() { await Task.Yield(); return 1; }"),
    ("CS4034", "void M() { Action a = () => { await Task.Yield(); }; }"),
    ("CS4034", "void M() { Task.Run(() => await Task.FromResult(1)); }"),
    ("CS1992", "int x = await Task.FromResult(1);"),
    ("CS1996", "async Task M() { lock (this) { await Task.Yield(); } }"),
    ("CS7094", "async Task M() { try { } catch when (await Task.FromResult(true)) { } }"),
    ("CS4004", "async Task M() { unsafe { await Task.Yield(); } }"),
    ("CS4004", "unsafe async Task M() { await Task.Yield(); }"),
    ("CS1995", "async Task M(int[] xs) { var q = from x in xs select await Task.FromResult(x); }"),
    ("CS4001", "async Task M() { await null; }"),
    ("CS4008", "async void V() { } async Task M() { await V(); }"),
    ("CS1061", "async Task M() { await 1; }"),
    ("CS0117", AWAITER + "class W { } async Task M() { await new A(); }"),
    (
        "CS4027",
        AWAITER + "class W { public bool IsCompleted => true; public void GetResult() { } } "
        "async Task M() { await new A(); }",
    ),
    ("CS1983", "async int M() { return 1; }"),
    ("CS1994", "async Task M();"),
    ("CS4009", "static async void Main() { }"),
    ("CS4003", "async Task M(int await) { }"),
    ("CS1988", "async Task M(ref int x) { }"),
    ("CS4012", "async Task M(Span<int> x) { }"),
    ("CS4005", "async Task M(int* x) { }"),
    ("CS1997", "async Task M() { return 1; }"),
    ("CS0127", "async void M() { return 1; }"),
    ("CS4016", "async Task<int> M() { return Task.FromResult(1); }"),
    ("CS0161", "async Task<int> M(bool b) { if (b) return 1; }"),
    ("CS4010", "void M() { Func<int> f = async () => 1; }"),
    ("CS1989", "void M() { Expression<Func<Task<int>>> f = async () => 1; }"),
    ("CS1626", "IEnumerable<int> M() { try { yield return 1; } catch { } }"),
    ("CS1631", "IEnumerable<int> M() { try { } catch { yield return 1; } }"),
    ("CS1625", "IEnumerable<int> M() { try { } finally { yield break; } }"),
    ("CS1622", "IEnumerable<int> M() { yield return 1; return null; }"),
    ("CS8403", "IAsyncEnumerable<int> M() { yield return 1; }"),
    ("CS8419", "async IAsyncEnumerable<int> M() { throw new Exception(); }"),
    ("CS8414", "void M(IAsyncEnumerable<int> xs) { foreach (var x in xs) { } }"),
    ("CS8415", "async Task M(List<int> xs) { await foreach (var x in xs) { } }"),
    ("CS8411", "async Task M() { await foreach (var x in 1) { } }"),
    ("CS8418", "void M(IAsyncDisposable d) { using (d) { } }"),
    ("CS8417", "async Task M(IDisposable d) { await using (d) { } }"),
    ("CS8410", "async Task M() { await using (new C()) { } }"),
    ("CS0029", "void M() { int x = Task.FromResult(1); }"),
    ("CS0019", "void M() { var x = Task.FromResult(1) * 2; }"),
    ("CS1501", "void M() { M(1); }"),
    ("CS1729", "class F(string text) : Exception(text); void M() { _ = new F(1, 2); }"),
    ("CS7036", "void M(int x, int y = 0) { M(); }"),
    ("CS7036", "void M(int x, int y) { M(y: 1); }"),
    ("CS1503", 'void M(int x, int y = 0) { M("a"); }'),
    ("CS1643", "void M(bool b) { Task.Run(() => { if (b) return 1; }); }"),
    ("CS1643", "Lazy<Task<int>> f = new(async () => { await Task.Yield(); });"),
    ("CS0103", "Task LoadAsync() => null; Task M() => LaodAsync();"),
    ("CS1061", "async Task M(Task t) => await t.ConfigureAwiat(false);"),
    ("CS1503", 'void M(int x) { M("a"); }'),
    ("CS0120", "void M() { } static void S() { M(); }"),
    ("CS0139", "void M() { break; }"),
    ("CS0146", "class D : E { } class E : D { }"),
]


def diagnostics_of(source):
    with pytest.raises(SourceError) as raised:
        bind(parse(source, Limits()))
    return raised.value.diagnostics


@pytest.mark.parametrize(("code", "members"), MISTAKES)
def test_mistake(code, members):
    found = diagnostics_of(f"class C\n{{\n{members}\n}}")
    assert [(each.code, each.line) for each in found] == [(code, 3)]


@pytest.mark.parametrize(
    ("source", "nearest"),
    [("await Task.Dealy(1);", "Delay"), ("new P().Nmae.Trim(); class P { public string Name; }", "Name")],
)
def test_a_misspelled_member_gets_the_nearest_name(source, nearest):
    assert diagnostics_of(source)[0].message.endswith(f"did you mean {nearest}?")


def test_each_member_reports_its_own_mistake():
    found = diagnostics_of("class C {\nvoid A() { break; }\nvoid B() { continue; }\n}")
    assert [each.line for each in found] == [2, 3]


@pytest.mark.parametrize(
    "source",
    [
        "async Task<int> Load() { /* reads the file */ }",
        "async Task<int> Load() { while (true) { await Task.Yield(); } }",
        "async Task M() { lock (this) { Func<Task> f = async () => await Task.Yield(); } }",
        "ValueTask M(bool done) => done ? default : other.FlushAsync();",
        "void M(int offset) { offset += encoding.GetBytes(text, 0); }",
        "async Task M() { var all = await Task.WhenAll(tasks); }",
        "async Task<T> M<T>(Task<T> task) => await await Task.WhenAny(task, source.Task);",
        "BrokenException M() => new IsolatedException();",
        "Task Load() => null; async Task Load(int id) { } await Load(1);",
        "HttpClient client = new(); static async Task M() => await client.GetAsync(url);",
        "int Load() { Prepare(); }",
        "int M() { int total; /* add them up */ return total; }",
        "Task GetUsersAsync() => null; Task M() => GetUserAsync();",
        "Task Step1Async() => null; await Step1Async(); await Step2Async();",
        "await Task.Delay(1).WithTimeout(5);",
        "using Mine; class P { static void Main() { Task.Delay(1).Forget(); } }",
        "async Task M() { await using var s = await serializer.SerializeAsync<Stream, int>(cache); }",
        "async Task M() { var t = policy.ExecuteAsync(async _ => { throw new Exception(); }); (await t).Check(); }",
        "bool M() => CancellationToken.IsCancellationRequested;",
        "bool M() => !Volatile.Read(ref failed);",
        "Console.WriteLine(GetType().Name);",
        "unsafe class U { async IAsyncEnumerable<int> M() { await Load(); yield return 1; } }",
        "partial class Bag { static Bag Of(int n) => [n]; }",
        "static class E { static int GetProperties(this object o) => o.GetType().GetProperties().Length; }",
        "class Page : Base { void M() { this.Title = Missing(1); } }",
        "string line = args; await Task.Delay(1);",
        "foreach (char letter in args) await Task.Delay(1);",
        "await Task.Delay(args.Split(' ').Length);",
    ],
)
def test_an_incomplete_paste_is_not_a_mistake(source):
    assert bind(parse(source, Limits())).is_fragment


@pytest.mark.parametrize("source", ["using System;\nstring line = args;", "var n = args.Length;\nstring line = n;"])
def test_args_is_the_command_line_in_a_whole_file_or_where_it_fits(source):
    with pytest.raises(SourceError, match="CS0029"):
        bind(parse(source, Limits()))


def test_a_name_in_a_fragment_that_may_be_misspelled_gets_no_all_clear():
    explanation = movenext.explain(
        "async Task LoadAsync() => await db.ReadAsync(); async Task Go() => await LodAsync();"
    )
    assert explanation.answer == "unknown"
    assert explanation.verdict.headline.endswith("nothing is named LodAsync; did you mean LoadAsync?")
