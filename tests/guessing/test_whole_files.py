"""A whole file compiles and runs where it came from, so it is blamed only for harm that a run shows."""

import pytest

import movenext

CLICK = "void Go_Click(object sender, EventArgs e)"
LOAD = "async Task<int> LoadAsync() => await store.ReadAsync();"


def in_a_file(members, head="class Shop"):
    return f"namespace App;\n{head}\n{{\n{members}\n}}"


def found_in(source):
    return {each.id for each in movenext.explain(source).findings}


TWINS = {
    "a bridge that gives up in the end": (
        f"public void Load() => LoadAsync().Wait(@); {LOAD}",
        "5000",
        "",
        {"sync-over-async"},
    ),
    "a bridge that starts on the pool": (
        f"public int Load() => @.Result; {LOAD}",
        "Task.Run(LoadAsync)",
        "LoadAsync()",
        {"sync-over-async"},
    ),
    "a bridge over awaits that keep off the context": (
        "public int Load() => LoadAsync().Result; async Task<int> LoadAsync() => await store.ReadAsync()@;",
        ".ConfigureAwait(false)",
        "",
        {"sync-over-async"},
    ),
    "a bridge in a method that could await": (
        f"public @ Load() {{ Task.Run(LoadAsync).Wait(); }} {LOAD}",
        "void",
        "async Task",
        {"sync-over-async"},
    ),
    "an async void method that nothing can fail in": (
        "public void Open() { Flash(); Log(); } async void Flash() { await @; }",
        "Task.Delay(50)",
        "store.SaveAsync()",
        {"async-void"},
    ),
    "an async void method that async code calls": (
        "public @ Open() { Flash(); Log(); } async void Flash() { await Task.Delay(50); }",
        "void",
        "async Task",
        {"async-void"},
    ),
    "a thread that nobody joins": (
        "public void Open() { var thread = new Thread(async () => await Task.Delay(50)); thread.Start(); @ }",
        "",
        "thread.Join();",
        {"async-void"},
    ),
    "a partial method cannot return a task": (
        "public void Open() { Saved(); Log(); } async @ void Saved() { await store.SaveAsync(); }",
        "partial",
        "",
        {"async-void"},
    ),
    "a variable that is never read is a discard": (
        f"public @ Go() {{ var unused = LoadAsync(); Log(); }} {LOAD}",
        "void",
        "async Task",
        {"not-awaited"},
    ),
    "a catch cannot see the failure of background work": (
        "public async Task GoAsync() { await Task.Yield(); @ }",
        "Task.Run(() => Save());",
        "try { Task.Run(() => Save()); } catch (IOException) { Log(); }",
        {"not-awaited"},
    ),
    "a catch shows that an undeclared call can fail": (
        "public void Go() { @ }",
        "store.SaveAsync();",
        "try { store.SaveAsync(); return; } catch (IOException) { Log(); }",
        {"not-awaited"},
    ),
    "a token is left out before a named argument": (
        """public async Task GoAsync(CancellationToken token) => await WorkAsync(@ force: true);
        async Task WorkAsync(CancellationToken token = default, bool force = false) => await Task.Delay(5, token);""",
        "token,",
        "",
        {"token-not-forwarded"},
    ),
    "a cached value is returned with the permit": (
        """readonly SemaphoreSlim gate = new(1, 1); string key;
        public async Task<string> GetAsync()
        {
            await gate.WaitAsync(); @
            try { return key = await store.ReadAsync(); } finally { gate.Release(); }
        }""",
        "",
        "if (key != null && key.Length > 8) return key;",
        {"semaphore-leak"},
    ),
    "a spin keeps the UI from the work": (
        f"""volatile bool isDone; {CLICK} {{ Load(); while (!isDone) {{ }} }}
        async void Load() {{ try {{ await Task.Delay(10)@; isDone = true; }} catch {{ }} }}""",
        ".ConfigureAwait(false)",
        "",
        {"context-deadlock"},
    ),
    "a long computation comes first": (
        f"""async {CLICK} => await Task.Run(() => {{ var sum = 0L; for (var i = 0; i < 100000; i++) sum += i; @ }});""",
        "",
        'label1.Text = "done";',
        {"cross-thread-ui"},
    ),
    "a hub's message comes on the pool": (
        f'{CLICK} {{ hub.@("news", (string text) => listBox1.Items.Add(text)); _ = hub.StartAsync(); }}',
        "Replay",
        "On",
        {"cross-thread-ui"},
    ),
    "the compiler's warning is turned off": (
        f"public async Task GoAsync() {{\n#pragma warning @ CS4014\nLoadAsync(); await Task.Yield(); }} {LOAD}",
        "disable",
        "restore",
        {"not-awaited"},
    ),
    "a console program blocks below Main": (
        f"static void @() => Load(); static void Load() => LoadAsync().Wait(); static {LOAD}",
        "Main",
        "Go",
        {"sync-over-async"},
    ),
    "a service of the application's has a method named like .NET's": (
        "WebClient web; public async Task GoAsync() { await Task.Yield(); @.DownloadFile(1, 2); }",
        "media",
        "web",
        {"blocking-in-async"},
    ),
    "a reader may be too old to take a token": (
        "public async Task GoAsync(StreamReader reader, Stream stream, CancellationToken token) => await @;",
        "reader.ReadToEndAsync()",
        "stream.FlushAsync()",
        {"token-not-forwarded"},
    ),
    "an override has to be synchronous": (
        f"public @ int Read() => LoadAsync().Result; {LOAD}",
        "override",
        "",
        {"sync-over-async"},
    ),
    "a job for undeclared code blocks its worker": (
        f"public void Go() => @(() => {{ LoadAsync().Wait(); }}); {LOAD}",
        "jobs.Begin",
        "Task.Run",
        {"sync-over-async"},
    ),
    "a stream in memory needs no token": (
        "public async Task GoAsync(byte[] data, CancellationToken token) { var to = @; await to.WriteAsync(data); }",
        "new InMemoryRandomAccessStream()",
        "new NetworkStream(socket)",
        {"token-not-forwarded"},
    ),
    "a proxy stops the other direction by disposing": (
        """public async Task RelayAsync(Socket socket, Stream client)
        {
            using var server = new NetworkStream(socket);
            var (up, down) = (PumpAsync(server, 1), PumpAsync(server, 3));
            await @;
        }
        async Task PumpAsync(Stream to, int times) { while (times-- > 0) await to.WriteAsync(new byte[1]); }""",
        "Task.WhenAny(up, down)",
        "up",
        {"disposed-before-completion", "unobserved-exception"},
    ),
    "a void method ends by starting work that catches its failures": (
        "public void Add() => FlushAsync(); async Task FlushAsync() { try { await store.SaveAsync(); } catch (@) { } }",
        "Exception",
        "IOException",
        {"not-awaited"},
    ),
    "a task that fails is passed to undeclared code": (
        "public void Begin() { var task = FailAsync(); @; } async Task FailAsync() { throw new IOException(); }",
        "Apm.Begin(task)",
        "Apm.Begin(task.Id)",
        {"unobserved-exception"},
    ),
    "an undeclared helper runs a callback that throws": (
        "public void Go() => @(() => throw new IOException());",
        "DispatcherHelper.RunOnMainThread",
        "Task.Run",
        {"unobserved-exception"},
    ),
    "a reply that may be null has members that no task has": (
        "public int Get() { var reply = store.Load(); return reply?.@ != null ? reply.Result : 0; }",
        "IsSuccess",
        "IsCompleted",
        {"sync-over-async"},
    ),
    "a command is kept for later": (
        """public void Fill() => commands.Add(@(async () => await store.FetchAsync()));
        class Command { public Action Run; public Command(Action run) { Run = run; } }
        Command Each(Action run) { run(); return null; }""",
        "new Command",
        "Each",
        {"async-void"},
    ),
    "nothing follows a wait for the outer task": (
        f"async {CLICK} {{ await Task.Factory.StartNew(async () => await Task.Delay(5)); @ }}",
        "",
        "Close();",
        {"nested-task"},
    ),
    "a test blocks": (f"@ public void Loads() => LoadAsync().Wait(); {LOAD}", "[Fact]", "", {"sync-over-async"}),
    "a helper blocks on the task that it is given": (
        f"public static void Join(Task task) => @.Wait(); static {LOAD}",
        "task",
        "LoadAsync()",
        {"sync-over-async"},
    ),
    "another token is given": (
        "public async Task GoAsync(CancellationToken token) => await Task.Delay(5 @);",
        ", state.Stopping.Token",
        "",
        {"token-not-forwarded"},
    ),
    "a subscription starts a task": (
        f"public void Watch() => rows.@(row => LoadAsync()); {LOAD}",
        "Subscribe",
        "ForEach",
        {"not-awaited"},
    ),
    "a call with an out is no async method": (
        "public async Task GoAsync() { plugin.StartAsync(@); await Task.Yield(); }",
        "out var handle",
        "",
        {"not-awaited"},
    ),
    "a small file is read in an async method": (
        "public async Task GoAsync() { await Task.Yield(); @; }",
        'File.ReadAllText("a.txt")',
        "Thread.Sleep(100)",
        {"blocking-in-async"},
    ),
    "a reply has a Result of its own": (
        "public async Task<int> GoAsync() { var reply = json.@(await store.ReadAsync()); return reply.Result; }",
        "Decode",
        "DecodeAsync",
        {"sync-over-async"},
    ),
    "a list from the settings is short": (
        "HttpClient http; public Task GoAsync(string[] urls) => Task.WhenAll(@.Select(url => http.GetAsync(url)));",
        "Settings.Urls",
        "urls",
        {"unbounded-concurrency"},
    ),
    "a call may end only after its last event": (
        """public async Task<int> GoAsync()
        {
            var lines = new List<string>();
            tool.OutputDataReceived += (_, line) => { lines.Add(line.Data); _ = Task.CompletedTask; };
            @
            await tool.RunAsync();
            return lines.Count;
        }""",
        "",
        "tool.ErrorDataReceived += (_, line) => { lines.Add(line.Data); _ = Task.CompletedTask; };",
        {"data-race"},
    ),
    "a callback passes its own token on": (
        """public void Queue(CancellationToken token) => jobs.Add(async own => await WorkAsync(@));
        async Task WorkAsync(CancellationToken token = default) => await Task.Delay(5, token);""",
        "own",
        "",
        {"token-not-forwarded"},
    ),
    "a delegate may compute before its first await": (
        "HttpClient http; public async Task GoAsync(Func<Task> work) => await Task.Run(() => @);",
        "work()",
        'http.GetAsync("a")',
        {"needless-task-run"},
    ),
    "a control's own async method may marshal": (
        f"async {CLICK} => await Task.Run(async () => {{ @; }});",
        "await panel1.FadeAsync()",
        "panel1.Hide()",
        {"cross-thread-ui"},
    ),
}


@pytest.mark.parametrize(("members", "right", "wrong", "findings"), TWINS.values(), ids=TWINS)
def test_only_the_twin_that_is_at_fault_has_a_finding(members, right, wrong, findings):
    assert found_in(in_a_file(members.replace("@", right))) == set()
    assert found_in(in_a_file(members.replace("@", wrong))) == findings


@pytest.mark.parametrize(("use", "findings"), [("Count.ToString()", set()), ("Add(1)", {"cross-thread-ui"})])
def test_wpf_checks_the_thread_only_when_items_change(use, findings):
    handler = f"async void Go_Click(object sender, RoutedEventArgs e) => await Task.Run(() => listBox1.Items.{use});"
    assert found_in(handler) == findings


def test_an_all_clear_says_on_which_hosts_it_hangs():
    source = f"static class App {{ static void Main() => LoadAsync().Wait(); static {LOAD} }}"
    assert movenext.explain(source).verdict.depends == (
        "It hangs on ui, aspnet and blazor. To see why, run with --host ui.",
    )


@pytest.mark.parametrize(("wiring", "host"), [("", "ui"), ("public void Run() => host.Stopping += OnStop;", "console")])
def test_a_handler_that_the_file_subscribes_shows_no_window(wiring, host):
    source = in_a_file(f"{wiring} void OnStop(object sender, EventArgs e) => Thread.Sleep(5);", "class Job : Service")
    assert movenext.explain(source).run.host == host


COMPLETING = {
    "a property that a base class stores": """
        List<int> rows;
        List<int> Rows { get => rows; set => SetProperty(ref rows, value); }
        public async Task<int> GoAsync() { Rows = [1]; await Task.Yield(); return Rows.First(); }""",
    "a ref argument is unknown afterwards": """int slots = 4;
        public async Task GoAsync() { Limits.Clamp(ref slots, 0, 16); await new SemaphoreSlim(slots).WaitAsync(); }""",
    "a flag in a property stops a loop": """
        public bool IsRunning { get; private set; } = true;
        public async Task RunAsync() { while (IsRunning) await listener.AcceptAsync(); }
        public int Stop() { IsRunning = false; return 0; }""",
    "a long loop of calls": """public async Task GoAsync()
        { for (var i = 0; i < 9000; i++) await store.SendAsync(i); for (var i = 0; i < 9000; i++) await Pause(); }""",
    "a timer that sets itself again": """Timer timer;
        public async Task GoAsync()
        { timer = new Timer(_ => { Log(); Log(); timer.Change(10, -1); }, null, 10, -1); await Task.Yield(); }""",
    "commands that come before their data": """List<int> rows;
        public Shop()
        {
            Add = new Command(() => { rows.Add(1); _ = Task.Delay(1); });
            Clear = new Command(() => { rows.Clear(); _ = Task.Delay(1); });
        }
        public void Fill() => rows = [];""",
    "a check that has several reasons to throw": """
        public async Task GoAsync() { if (IsBad(await store.ReadAsync())) throw new IOException(); }
        bool IsBad(Reply reply) => reply.IsLate && reply.IsOld || reply.IsOdd || reply.IsBig && reply.IsLost;""",
    "a reader gives another value each time": """public async Task GoAsync(BinaryReader reader)
        {
            if (reader.ReadInt32() != 7) throw new IOException();
            if (reader.ReadInt32() != 2) throw new IOException();
            await store.SaveAsync();
        }""",
    "a handler that is the entry is not raised too": """readonly TaskCompletionSource closed = new();
        public Shop() => Closed += OnClosed;
        async void OnClosed(object sender, EventArgs e) { closed.SetResult(); await Task.Delay(500); }""",
    "a method beats an override of an undeclared base": """
        public override async Task FindAsync(string name) => await FindAsync(null);
        async Task FindAsync(string[] names) => await store.ReadAsync();""",
    "a recursion that only its data ends": """
        public async Task GoAsync(Node node) { Read(node); await Task.Yield(); }
        void Read(Node node)
        {
            if (node.IsA) Log(); if (node.IsB) Log(); if (node.IsC) Log(); if (node.IsD) Log();
            for (var i = 0; i < 99; i++) Log(i);
            if (node.HasParent) Read(node.Parent);
        }""",
    "a context that is no database": """public async Task GoAsync(StepExecutionContext context)
        { await Task.Yield(); context.Children.Any(child => child.IsDone); await context.SaveAsync(); }""",
    "a property gives another object once that is disposed": """HttpClient http;
        public async Task GoAsync(Builder builder)
        { for (var i = 0; i < 2; i++) using (var message = builder.Message) await http.SendAsync(message); }""",
    "a check of an unknown enum": """public async Task GoAsync(Kind kind)
        { if (!Enum.IsDefined(kind)) throw new IOException(); await store.SaveAsync(); }
        public enum Kind { Old, New }""",
    "one of the commands that are registered throws": """readonly List<int> tabs = [];
        public Shop(IKeys keys)
        {
            keys.Register(() => { _ = 1 % tabs.Count; _ = Task.Delay(1); });
            keys.Register(() => { _ = tabs.First() / tabs.Count; _ = Task.Delay(1); });
            keys.Register(async () => await store.SaveAsync());
        }
        public async Task GoAsync() => await Task.Yield();""",
    "a pointer leaves on the UI thread": f"""{CLICK}
        => view.PointerExited += (_, _) => {{ label1.Text = "out"; _ = Task.CompletedTask; }};""",
    "an aggregate of unknown exceptions": """public async Task GoAsync(Job job)
        { try { await Task.FromException(new AggregateException(new List<Exception> { job.Error })); } catch { } }""",
    "a method that returns void hands no task on": """public async Task GoAsync() { Mark(); await Task.Yield(); }
        void Mark() => Dispatcher.InvokeAsync(() => Log());""",
    "a failure is handed to a method that always throws": """public async Task GoAsync()
        {
            var reply = await store.ReadAsync();
            if (reply.Code < 200) { await FailAsync(reply).ConfigureAwait(false); }
            if (reply.Body == null) { await FailAsync(reply); }
            await reply.Body.CopyAsync();
        }
        async Task FailAsync(Reply reply) { await log.WriteAsync(reply); throw new IOException(); }""",
    "a callback sets a local before the call ends": """public async Task GoAsync()
        {
            Reply reply = null;
            await scenario.Then(async step => { await step.WaitAsync(); reply = await step.ReadAsync(); }).RunAsync();
            await store.SaveAsync(reply.Body);
        }""",
    "a constructor makes a part that knows its owner": """
        public Shop() => Stock = new Shelf();
        public async Task GoAsync() => await store.SaveAsync();
        class Shelf { Shop owner; public async Task FillAsync() => await owner.GoAsync(); }""",
    "a control's method is given to the dispatcher": f"""async {CLICK}
        => await Task.Run(() => Dispatcher.Invoke(textBox1.Focus));""",
    "an async callback only returns null": """public async Task GoAsync()
        => await Wrap<object>(async () => { await store.SaveAsync(); return null; });""",
    "a fold over a dictionary": """public async Task GoAsync(Row row) => await store.SaveAsync(
        new Dictionary<string, string> { ["a"] = row.Name }
            .Aggregate(new StringBuilder(row.Head), (text, pair) => text.Append(pair.Key)));""",
    "a sum of an unknown may be null": "public async Task<int> GoAsync() => (await store.ReadAsync())?.Size + 1 ?? 0;",
    "a lambda with more parameters than Func": "public async Task GoAsync() { await Task.Yield(); Bind(("
    + ", ".join(f"int p{each}" for each in range(19))
    + ") => p0); }",
    "a function pointer is an out variable": """public async Task GoAsync() => await Task.Yield();
        unsafe void Find() => Native.Find(out delegate* unmanaged<int, void> found);""",
}


@pytest.mark.parametrize("members", COMPLETING.values(), ids=COMPLETING)
def test_right_code_completes_with_an_all_clear(members):
    explanation = movenext.explain(in_a_file(members, "class Shop : Base"))
    assert (explanation.answer, explanation.run.outcome) == ("clear", "completed")


def test_a_virtual_method_that_only_throws_is_left_to_an_override():
    members = """protected virtual void Build() => throw new NotSupportedException();
        public async Task GoAsync() { Build(); await store.SaveAsync(); }"""
    assert movenext.explain(in_a_file(members, "abstract class Shop")).answer == "clear"
    assert movenext.explain(in_a_file(members)).answer == "unknown"


def test_a_finding_is_shown_in_a_run_that_completes():
    members = (
        "List<int> rows; public void Fill() => rows = []; public void Go() { store.SaveAsync().Wait(); rows.Clear(); }"
    )
    explanation = movenext.explain(in_a_file(members))
    assert ([each.id for each in explanation.findings], explanation.run.outcome) == (["sync-over-async"], "completed")


MISTAKEN = in_a_file(f'int Count() {{ int count = "many"; return count; }}\npublic void Go() => @; {LOAD}')


def test_a_member_that_does_not_bind_is_a_gap_and_the_rest_is_explained():
    explanation = movenext.explain(MISTAKEN.replace("@", "_ = LoadAsync()"))
    assert (explanation.answer, explanation.verdict.line) == ("unknown", 4)
    assert "cannot convert 'string' to 'int'" in explanation.verdict.headline
    explanation = movenext.explain(MISTAKEN.replace("@", "LoadAsync().Wait()"))
    assert [each.id for each in explanation.findings] == ["sync-over-async"]
    assert any(note.startswith("Line 4: cannot convert") for note in explanation.notes)


@pytest.mark.parametrize("command", [movenext.lower, movenext.run, movenext.explore, movenext.load])
def test_only_an_explanation_leaves_a_member_out(command):
    with pytest.raises(movenext.SourceError, match="CS0029"):
        command(MISTAKEN.replace("@", "_ = LoadAsync()"))


@pytest.mark.parametrize(("body", "code"), [("await LoadAsync();", "CS4033"), ("int n = LoadAsync();", "CS0029")])
def test_a_broken_rule_of_async_still_refuses_the_file(body, code):
    with pytest.raises(movenext.SourceError, match=code):
        movenext.explain(in_a_file(f"public void Go() {{ {body} }} {LOAD}"))


@pytest.mark.parametrize("source", ["interface IShop { Task OpenAsync(); }", "// await OpenAsync();"])
def test_a_file_with_no_code_has_no_fault(source):
    explanation = movenext.explain(source)
    assert (explanation.answer, explanation.coverage.total) == ("clear", 0)
    assert explanation.verdict.headline.endswith("it has no code to run.")


def test_an_immutable_array_that_is_not_set_yet_can_be_traced():
    source = "async Task GoAsync() { var rows = ImmutableArray.Create(1); await Task.Yield(); Console.Write(rows[0]); }"
    assert movenext.explain(source).run.stdout == "1"


def test_a_search_that_passes_its_budget_says_so():
    hidden = " ".join(f"if (Is{each}() && gate == null) await store.ReadAsync();" for each in range(80))
    members = f"async Task GoAsync() {{ var gate = new object(); for (var i = 0; i < 1500; i++) Log(i); {hidden} }}"
    explanation = movenext.explain(in_a_file(members))
    assert explanation.answer == "unknown"
    assert any(note.startswith("The search was cut short") for note in explanation.notes)


def test_the_body_of_a_fixed_statement_runs():
    members = """public unsafe void Go(byte[] data)
        { var done = new ManualResetEvent(false); fixed (byte* first = data) { Send(first); @ } done.WaitOne(); }"""
    assert movenext.explain(in_a_file(members.replace("@", "done.Set();"))).answer == "clear"
    assert found_in(in_a_file(members.replace("@", ""))) == {"never-completed"}


@pytest.mark.parametrize(
    ("members", "headline"),
    [
        ("public async Task GoAsync(int id) => await GoAsync(id);", "Does not finish: the calls on line 4"),
        ("public async Task GoAsync() { string text = null; await Task.Delay(5); text.Trim(); }", "Throws a Null"),
    ],
)
def test_what_goes_wrong_with_no_help_from_outside_is_a_fault(members, headline):
    explanation = movenext.explain(in_a_file(members))
    assert explanation.answer == "fault" and explanation.verdict.headline.startswith(headline)


def test_a_run_that_is_stopped_gives_no_all_clear():
    members = "public async Task GoAsync() { again: await store.ReadAsync(); goto again; }"
    explanation = movenext.explain(in_a_file(members))
    assert explanation.answer == "unknown" and "--limit steps=" in explanation.verdict.headline


def test_a_member_that_was_left_out_may_be_what_ends_a_wait():
    members = """public async Task GoAsync() { var done = new TaskCompletionSource(); Finish(done); await done.Task; }
        void Finish(TaskCompletionSource done) { int count = "many"; done.SetResult(); }"""
    explanation = movenext.explain(in_a_file(members))
    assert (explanation.answer, explanation.findings) == ("unknown", [])


@pytest.mark.parametrize(("head", "findings"), [("IAudit", {"async-void"}), ("ViewModelBase, IAudit", set())])
def test_only_a_uis_interface_excuses_an_async_void_method(head, findings):
    assert (
        found_in(in_a_file("public async void Record() => await store.SaveAsync();", f"class Log : {head}")) == findings
    )


def test_a_servers_client_library_shows_no_server():
    source = "using Microsoft.AspNetCore.SignalR.Client;" + in_a_file(f"{CLICK} => hub.Stop();", "class Chat : Form")
    assert movenext.explain(source).run.host == "ui"


@pytest.mark.parametrize(("head", "findings"), [("class Shop", set()), ("class Shop : Window", {"ui-blocked"})])
def test_a_callback_freezes_the_ui_only_in_one_of_its_classes(head, findings):
    members = "public void Watch() => network.Changed += (_, _) => Thread.Sleep(4000);"
    assert found_in("using System.Windows;" + in_a_file(members, head)) == findings


@pytest.mark.parametrize(
    ("member", "findings"),
    [
        ("public void Export() => Thread.Sleep(500);", set()),
        ("public int Load() => Task.Run(LoadAsync).Result;", set()),
        ("[RelayCommand] void Export() => Thread.Sleep(500);", {"ui-blocked"}),
        ("public Shop() => Task.Run(LoadAsync).Wait();", {"sync-over-async", "ui-blocked"}),
        ("public Shop() => Open(); async void Open() { await store.OpenAsync(); }", set()),
        ('public Shop() => Open(); async void Open() { await File.ReadAllTextAsync("a"); }', {"async-void"}),
    ],
)
def test_a_view_model_is_blamed_only_where_its_thread_or_its_failure_is_known(member, findings):
    assert found_in(in_a_file(f"{member} {LOAD}", "class Shop : ViewModelBase")) == findings


def test_an_applications_main_has_no_window_to_freeze():
    members = "static void Main() { Thread.Sleep(500); Application.Start(); }"
    source = "using Microsoft.UI.Xaml;" + in_a_file(members)
    assert (movenext.explain(source).run.host, found_in(source)) == ("ui", set())
    assert [each.id for each in movenext.explain(source, host="ui").findings] == ["ui-blocked"]


@pytest.mark.parametrize(
    ("usings", "findings"),
    [("using System.Windows; using System.Windows.Threading;", set()), ("", {"context-deadlock"})],
)
def test_the_ui_framework_with_the_most_marks_wins(usings, findings):
    members = "public Shop() { MessageDialog.Show(); Dispatcher.BeginInvoke(new Action(() => Draw())).Wait(); }"
    assert found_in(usings + in_a_file(members, "class Shop : UserControl")) == findings


def test_an_answer_that_comes_too_late_is_named():
    members = "async void OnKey(object sender, KeyEventArgs e) { await store.SaveAsync(); e.Handled = true; }"
    (finding,) = movenext.explain(in_a_file(members, "class Shop : Form")).findings
    assert finding.message == "The event's sender reads e.Handled before OnKey on line 4 sets it, after an await."
