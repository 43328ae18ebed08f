import json
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

import movenext
from movenext.binding.codebase import members, slices
from movenext.cli import cli

CASES = Path(__file__).parent.parent / "cases" / "projects"
WPF = '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><UseWPF>true</UseWPF></PropertyGroup>{}</Project>'
WEB = '<Project Sdk="Microsoft.NET.Sdk.Web" />'
LIBRARY = '<Project Sdk="Microsoft.NET.Sdk" />'
VIEW = """class View(IStore store)
{
    void Load_Click(object sender, EventArgs e)
    {
        var count = store.CountAsync().Result;
    }
}
"""
STORE = """public interface IStore { Task<int> CountAsync(); }
public class Store : IStore
{
    public async Task<int> CountAsync()
    {
        await Task.Delay(10);
        return 1;
    }
}
"""
APP = {"App.csproj": WPF.format(""), "View.cs": VIEW, "Store.cs": STORE}
DEADLOCK = [("context-deadlock", "View.cs", 5)]


def found(*paths, **options):
    return [(each.id, each.file, each.line) for each in movenext.check(paths or ".", **options).findings]


def run(*arguments):
    return CliRunner().invoke(cli, arguments)


@pytest.mark.parametrize("case", sorted(CASES.glob("*.json")), ids=lambda path: path.stem)
def test_a_recorded_project(case):
    expected, folder = json.loads(case.read_text()), case.with_suffix("")
    report = movenext.check(folder, host=expected["host"] if expected["give_host"] else None)
    assert (report.host, report.outcome) == (expected["host"], expected["outcome"].replace("hang", "deadlock"))
    assert [each.id for each in report.findings] == [each["id"] for each in expected["findings"]]
    for finding, wanted in zip(report.findings, expected["findings"], strict=True):
        places = [(folder / at["file"], at["line"]) for at in (wanted, *wanted.get("or", []))]
        assert (Path(finding.file), finding.line) in places
    assert report.problems == []


# Which files are read


def test_what_git_ignores_is_not_read(write):
    write(APP | {".gitignore": "old/\n*.bak.cs\n", "old/View.cs": VIEW, "View.bak.cs": VIEW, "obj/View.cs": VIEW})
    assert found() == DEADLOCK


def test_a_project_can_remove_a_file(write):
    write(APP | {"App.csproj": WPF.format(r'<ItemGroup><Compile Remove=".\View.cs" /></ItemGroup>')})
    assert found() == []


@pytest.mark.parametrize("path", [".", "All.sln", "App/App.csproj", "App", "App/View.cs"])
def test_calls_are_followed_into_a_referenced_project(write, path):
    reference = r'<ItemGroup><ProjectReference Include="..\Lib\Lib.csproj" /></ItemGroup>'
    write({"All.sln": r'Project("{X}") = "App", "App\App.csproj", "{Y}"', "App/App.csproj": WPF.format(reference)})
    write({"App/View.cs": VIEW, "Lib/Lib.csproj": LIBRARY, "Lib/Store.cs": STORE})
    assert found(path) == [("context-deadlock", "App/View.cs", 5)]


def test_projects_that_do_not_reference_each_other_may_use_one_name(write):
    at_once = STORE.replace("await Task.Delay(10);", "")
    write({f"A/{name}": text for name, text in (APP | {"Store.cs": at_once}).items()})
    write({f"B/{name}": text for name, text in APP.items()})
    assert found() == [("context-deadlock", "B/View.cs", 5)]


@pytest.mark.parametrize(
    ("using", "expected"),
    [
        ({"Usings.cs": "global using Slow;"}, DEADLOCK),
        ({"App.csproj": WPF.format('<ItemGroup><Using Include="Slow" /></ItemGroup>')}, DEADLOCK),
        ({"Usings.cs": "global using Quick;", "Other.cs": "using Slow;"}, []),
    ],
)
def test_usings_choose_between_types_of_one_name(write, using, expected):
    quick = STORE.replace("await Task.Delay(10);", "")
    write(APP | {"Store.cs": f"namespace Slow;{STORE}", "Quick.cs": f"namespace Quick;{quick}"} | using)
    assert found() == expected


@pytest.mark.parametrize(
    ("symbol", "expected"), [("NET6_0_OR_GREATER", 1), ("OURS", 1), ("NETFRAMEWORK", 0), ("DEBUG", 0)]
)
def test_a_project_defines_symbols(write, symbol, expected):
    settings = """<PropertyGroup><TargetFrameworks>net48;net8.0-windows</TargetFrameworks></PropertyGroup>
        <PropertyGroup Condition="'$(TargetFramework)' != 'net48'">
        <DefineConstants>$(DefineConstants);OURS</DefineConstants>
        </PropertyGroup>"""
    write(APP | {"App.csproj": WPF.format(settings), "View.cs": f"#if {symbol}\n{VIEW}#endif\n"})
    assert len(found()) == expected


def test_a_component_joins_its_code_behind(write):
    behind = "namespace App.Pages;\npartial class Home { int Count() => Store.CountAsync().Result; }"
    page = "@inject IStore Store\n<p>Hi</p>\n@code {\n protected override void OnInitialized() => Count();\n}"
    write({"App.csproj": WEB, "Store.cs": f"namespace Data;{STORE}", "_Imports.razor": "@using Data\n"})
    write({"Pages/Home.razor": page, "Pages/Home.razor.cs": behind})
    assert found() == [("context-deadlock", "Pages/Home.razor.cs", 2)]


# What goes wrong costs only itself


def test_a_broken_file_costs_only_its_own_coverage(write):
    write(APP | {"Broken.cs": "class B { async Task M() { await ( } }", "Binary.cs": b"\0\1\2\xff\xfe\0\0\xd8"})
    report = movenext.check(".")
    assert [each.id for each in report.findings] == ["context-deadlock"]
    assert [each.file for each in report.problems] == ["Binary.cs", "Broken.cs"]
    assert [(gap.file, gap.line) for gap in report.coverage.unreached] == [("Broken.cs", 1)]
    assert ", but 2 parts could not be checked. " in CliRunner().invoke(cli, ["check", "."]).stdout


@pytest.mark.parametrize("broken", ["App.csproj", "Directory.Build.props"])
def test_broken_xml_is_reported_where_it_is(write, broken):
    write(APP | {broken: "<Project>\n<PropertyGroup>\n</Project>"})
    (problem,) = movenext.check(".").problems
    assert (problem.file, problem.line, problem.column) == (broken, 3, 3)
    assert problem.message == "this is not valid XML (mismatched tag), so the settings of App.csproj are not used"


def test_a_mistake_costs_only_its_member(write):
    write(APP | {"Store.cs": STORE.replace("{\n", "{\n void Wrong() { await Task.Yield(); }", 1)})
    report = movenext.check(".")
    assert [each.id for each in report.findings] == ["context-deadlock"]
    assert [(each.line, each.code) for each in report.problems] == [(4, "CS4033")]
    assert (report.coverage.reached, report.coverage.total) == (2, 3)


def test_an_entry_that_runs_too_long_is_reported(write):
    write({"Spin.cs": "class S { public async Task M() { for (long i = 0; i < 9e9; i++) { } await Task.Yield(); } }"})
    report = movenext.check(".", limits=movenext.Limits(steps=1000))
    assert (report.answer, report.coverage.reached) == ("unknown", 0)
    assert "M was stopped" in report.problems[0].message


@pytest.mark.parametrize(("path", "message"), [("missing", "no such file"), ("empty", "no C# file")])
def test_a_path_with_no_code_is_refused(write, path, message):
    write({"empty/notes.txt": ""})
    result = run("check", path)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize("setting", [{"host": "nowhere"}, {"assume": "Load=nonsense"}])
def test_a_bad_option_is_refused(write, setting):
    write(APP)
    with pytest.raises(movenext.SourceError):
        movenext.check(".", **setting)


# Services


@pytest.mark.parametrize(
    ("registration", "expected"),
    [
        ("AddSingleton<IStore, Store>()", DEADLOCK),
        ("AddScoped<IStore>(_ => new Store())", DEADLOCK),
        ("AddTransient(typeof(IStore), typeof(Store))", DEADLOCK),
        ("AddSingleton<IStore, Store>().AddSingleton<IStore, Cached>()", []),
        ("AddSingleton<IStore, Store>().TryAddSingleton<IStore, Cached>()", DEADLOCK),
    ],
)
def test_an_interface_is_what_is_registered_last(write, registration, expected):
    cached = "class Cached : IStore { public Task<int> CountAsync() => Task.FromResult(1); }"
    write(APP | {"Setup.cs": f"{cached} class Setup {{ void Add(IServiceCollection s) => s.{registration}; }}"})
    assert found() == expected


def test_each_class_that_an_interface_may_be_is_run_on_its_own(write):
    blocks = "class Slow : IStore { public async Task<int> CountAsync() => new Store().CountAsync().Result; }"
    write(
        APP
        | {
            "View.cs": VIEW.replace("void", "async void").replace(
                "store.CountAsync().Result", "await store.CountAsync()"
            ),
            "Slow.cs": blocks,
        }
    )
    report = movenext.check(".")
    assert (report.answer, report.coverage.unreached) == ("possible", ())
    assert [(each.id, each.file) for each in report.findings] == [("context-deadlock", "Slow.cs")]


def test_a_program_in_several_files_runs_with_nothing_made_up(write):
    main = "await using (new Door()) Console.Write(new Size(2));"
    door = """class Door : IAsyncDisposable
    { public async ValueTask DisposeAsync() { await Task.Yield(); Console.Write("!"); } }"""
    write({"Main.cs": main, "Door.cs": door, "Size.cs": "record Size(int Side) { public int Area => Side * Side; }"})
    result = run("run", ".")
    assert (result.stdout, "Assumed" in result.stderr) == ("Size { Side = 2, Area = 4 }!", False)


def test_a_service_that_is_asked_for_is_the_registered_one(write):
    write(APP | {"View.cs": VIEW.replace("(IStore store)", "").replace("store.", "App.Services.GetService<IStore>().")})
    assert found() == DEADLOCK


@pytest.mark.parametrize(("lifetime", "expected"), [("DbContext", ["concurrent-dbcontext"]), ("Transient", [])])
def test_a_scoped_service_is_shared(write, lifetime, expected):
    code = """class Db : DbContext { public DbSet<int> Rows { get; set; } }
    class Orders(Db db) { public async Task CountAsync() => await db.Rows.CountAsync(); }
    class Users(Db db) { public async Task CountAsync() => await db.Rows.CountAsync(); }
    class HomeController(Orders orders, Users users) : ControllerBase
    {
        public async Task Get() => await Task.WhenAll(orders.CountAsync(), users.CountAsync());
    }"""
    write({"App.csproj": WEB, "Code.cs": code, "Program.cs": f"builder.Services.Add{lifetime}<Db>();"})
    assert [id for id, _, _ in found()] == expected


def test_a_method_that_nothing_calls_may_not_run_on_the_context(write):
    write(APP | {"View.cs": VIEW.replace("Load_Click(object sender, EventArgs e)", "Load()")})
    assert (movenext.check(".").answer, movenext.check(".", host="ui").answer) == ("possible", "fault")


# The report


def test_a_finding_that_many_entries_reach_is_told_once_whatever_the_jobs(write):
    write(APP | {"View.cs": VIEW.replace("void Load_Click", "public void Load")})
    write({f"F{n}.cs": f"class F{n}(View v) {{ void Go(object s, EventArgs e) => v.Load(s, e); }}" for n in range(16)})
    alone, shared = run("check", "-j1"), run("check", "-j2")
    assert (alone.exit_code, alone.stdout) == (shared.exit_code, shared.stdout)
    assert (alone.exit_code, alone.stdout.count("context-deadlock")) == (1, 1)


@pytest.mark.parametrize("path", [".", "Store.cs"])
def test_the_command_beside_a_finding_explains_it(write, path):
    write(APP | {"Other.cs": "namespace Other; class View { async void Load_Click(object s, EventArgs e) { } }"})
    line, _, summary = run("check", path).stdout.splitlines()
    assert line.startswith("View.cs:5:21: context-deadlock: Deadlocks")
    assert path != "." or summary == "1 fault in 3 files. Reached 2 of 2 awaits and waits."
    explained = run(*shlex.split(line[line.rindex("[") + 1 : -1])[1:]).stdout
    assert "View.cs:5 " in explained
    assert "Store.cs:6 " in explained


def test_a_large_codebase_is_cut_into_slices_with_the_same_finding(write, monkeypatch):
    monkeypatch.setattr(members, "SMALL_CODEBASE", 0)
    monkeypatch.setattr(slices, "_OTHER_CODE", 0)
    write(
        APP
        | {
            "Store.cs": STORE.replace(
                "return 1;", "return Plain(out var n) + n; } int Plain(out int n) { return n = 1;"
            )
        }
    )
    assert found() == DEADLOCK
    assert "await store.CountAsync()" in run("explain", ".", "--entry", "Load_Click").stdout


def test_in_a_large_codebase_the_command_repeats_the_turned_guesses(write, monkeypatch):
    monkeypatch.setattr(members, "SMALL_CODEBASE", 0)
    write(
        APP
        | {
            "View.cs": VIEW.replace("var count =", "if (cache.IsWarm) { } else _ =").replace(
                "}\n}", "if (!cache.IsWarm) { } else store.CountAsync().Wait(); }}"
            )
        }
    )
    lines = [line for line in run("check").stdout.splitlines() if "--assume" in line]
    assert lines
    for line in lines:
        assert run(*shlex.split(line[line.rindex("[") + 1 : -1])[1:]).stdout.startswith("Deadlocks")


def test_the_command_starts_where_the_run_whose_guesses_it_repeats_did(write, monkeypatch):
    monkeypatch.setattr(members, "SMALL_CODEBASE", 0)
    view = """class View
    {
        void Load_Click(object sender, EventArgs e) { Task.Delay(5).Wait(0); if (false) Refresh(); }
        void Refresh() { if (cache.IsWarm) Task.Delay(5).Wait(0); else LoadAsync().Wait(); }
        async Task LoadAsync() => await Task.Delay(5);
    }"""
    write({"App.csproj": WPF.format(""), "View.cs": view})
    [line] = [line for line in run("check").stdout.splitlines() if "context-deadlock" in line]
    command = shlex.split(line[line.rindex("[") + 1 : -1])
    assert command[3:6] == ["--entry", "View.cs:4", "--assume"]
    assert run(*command[1:]).stdout.startswith("Deadlocks")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (".Result;", ".Result; // movenext: ignore context-deadlock", []),
        ("{\n        var", "{\n // movenext: ignore ui-blocked, context-deadlock\n var", []),
        (".Result;", ".Result; // movenext: ignore async-void", DEADLOCK),
        ("{\n        var", "{ // movenext: ignore context-deadlock\n var", DEADLOCK),
        (".Result;", '.Result + "// movenext: ignore context-deadlock";', DEADLOCK),
    ],
)
def test_a_comment_silences_its_line(write, old, new, expected):
    write(APP | {"View.cs": VIEW.replace(old, new)})
    assert found() == expected


def test_a_kind_can_be_ignored(write):
    write(APP)
    assert run("check", "--ignore", "context-deadlock").exit_code == 0
    assert "try 'context-deadlock'" in run("check", "--ignore", "context-dedlock").stderr


def test_the_formats_for_tools(write):
    write({f"my app/{name}": text for name, text in APP.items()})
    assert run("check", "--format", "msbuild").stdout.startswith("my app/View.cs(5,21): error context-deadlock: ")
    [result] = json.loads(run("check", "--format", "sarif").stdout)["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20app/View.cs"},
        "region": {"startLine": 5, "startColumn": 21},
    }
    assert json.loads(run("check", "--json").stdout)["coverage"] == {"reached": 2, "total": 2, "unreached": []}


# The other commands


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").rstrip().encode("utf-8-sig"),
        lambda text: text.replace(";", "; // déjà vu à côté de l'été").encode("cp1252"),
    ],
)
def test_a_fix_in_several_files_is_a_patch_that_git_applies(write, saved):
    files = {
        "my views/View.cs": VIEW.replace("IStore", "Counter").replace("CountAsync().Result", "Count()"),
        "Counter.cs": "class Counter(IStore store)\n{\n    public int Count() => store.CountAsync().Result;\n}\n",
    }
    write({"App.csproj": WPF.format(""), "Store.cs": STORE} | {name: saved(text) for name, text in files.items()})
    patch = run("explain", ".", "--diff").stdout_bytes
    assert (patch.count(b"+++ b/"), len(found())) == (2, 1)
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], input=patch, check=True)
    assert movenext.check(".").answer == "clear"


def test_entries_on_another_host_are_said_to_be_left_out(write):
    write({f"Desktop/{name}": text for name, text in APP.items()})
    write({"Api/Api.csproj": WEB, "Api/Home.cs": "class Home { public async Task Get() => await Task.Yield(); }"})
    result = run("explain", ".")
    assert result.stdout.startswith("Deadlocks")
    assert "leaves out Home.Get" in result.stderr


def test_the_stepper_and_the_page_show_the_files_as_one_listing(write):
    write(APP)
    steps = CliRunner().invoke(cli, ["step", "."], input="quit\n")
    assert "Deadlocks: the UI freezes for ever on line 17" in steps.stdout
    assert run("explain", "View.cs", "Store.cs", "--html", "out.html").exit_code == 0
    assert "// Store.cs" in Path("out.html").read_text("utf-8")
    assert "CountAsync" in run("diagram", ".").stdout
    assert "Deadlock" in run("run", "App.csproj").stderr


def test_a_file_that_cannot_be_read_fails_the_check_even_with_no_finding(write):
    write({"App.csproj": LIBRARY, "Store.cs": STORE})
    assert run("check").exit_code == 0
    write({"Broken.cs": "class Broken { void M( }"})
    assert run("check").exit_code == 2
    assert run("check", "Store.cs").exit_code == 0
    assert not json.loads(run("check", "--format", "sarif").stdout)["runs"][0]["invocations"][0]["executionSuccessful"]
    write(APP)
    assert run("check").exit_code == 1


def test_a_sarif_rule_says_what_its_finding_is(write):
    write(APP)
    [rule] = json.loads(run("check", "--format", "sarif").stdout)["runs"][0]["tool"]["driver"]["rules"]
    assert rule["shortDescription"]["text"].startswith("A thread blocks while it holds a context")


def test_a_test_project_may_block(write):
    fixture = "class Fixture { public async Task Reset() { await Task.Yield(); Thread.Sleep(500); } }"
    write({"App.csproj": LIBRARY, "Fixture.cs": fixture})
    assert found() == [("blocking-in-async", "Fixture.cs", 1)]
    write({"App.csproj": WPF.format("").replace("UseWPF", "IsTestProject")})
    assert found() == []


def test_in_a_large_codebase_a_constructor_sets_only_the_fields_that_are_used(write, monkeypatch):
    monkeypatch.setattr(members, "SMALL_CODEBASE", 0)
    view = """class View
    {
        readonly SemaphoreSlim gate;
        readonly int port = int.Parse("no number");
        public static Settings Current { get; set; } = null!;
        public View()
        {
            var permits = 1;
            Array.Empty<int>().First();
            gate = new SemaphoreSlim(permits);
        }
        void Load_Click(object sender, EventArgs e) { Current.Touch(); gate.Wait(); gate.Wait(); }
    }
    class Settings { public void Touch() { } }
    """
    write({"App.csproj": WPF.format(""), "View.cs": view})
    report = movenext.check(".")
    assert (report.answer, report.outcome, report.coverage.reached) == ("fault", "deadlock", 2)


def test_a_guess_is_needed_if_without_it_the_run_is_stopped_first(write):
    view = """class View
    {
        async void Load_Click(object sender, EventArgs e)
        {
            await Task.Yield();
            if (settings.IsOld) new Queue<int>().Dequeue();
            for (var at = 0; at < 1_000; at++) await Task.Yield();
        }
    }"""
    write({"App.csproj": WPF.format(""), "View.cs": view})
    report = movenext.check(".", limits=movenext.Limits(steps=500))
    assert [(each.id, len(each.guesses)) for each in report.findings] == [("async-void", 1)]
