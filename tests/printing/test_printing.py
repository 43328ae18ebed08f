from pathlib import Path

import pytest
from click import unstyle
from hypothesis import given, settings
from hypothesis import strategies as st

import movenext
from movenext import lowering
from movenext.grammar.literals import code_units, unescape
from movenext.lowering.stages import compilable
from movenext.pipeline import Snippet
from movenext.printing import print_program
from movenext.printing.literals import escaped_text
from movenext.semantics.expressions import Lambda
from movenext.semantics.statements import Return
from movenext.semantics.tree import walk
from movenext.source.text import NOWHERE
from movenext.views.terminal.code import side_by_side
from tests.test_cases import CASES

PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.cs"))

SOURCE = """\
class Meter
{
    int   Plain( int a )=>a  ;  // as written

    async Task<int> Read(int state)
    {
        // Wait first.
        var total = state + 1; // so far
        await Task.Delay(1);
        return total;
    }

    Task Start() => Task.Run(async () =>
    {
        // Inside.
        await Read(1);
    });
}
"""


def lines_of(printed):
    return [line.strip() for line in printed.text.splitlines()]


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_the_code_after_every_pass_prints_what_dotnet_printed(program):
    source, expected = program.read_text("utf-8"), program.with_suffix(".txt").read_text("utf-8")
    bound = Snippet(source).bound
    stages = [
        bound,
        *(compilable(stage) for _, stage in lowering.passes(bound, machines_only=True)),
        lowering.lower(bound, debug=True),
    ]
    for text in dict.fromkeys([source, *(print_program(stage).text for stage in stages)]):
        assert movenext.run(text).stdout == expected


def test_the_bases_arguments_reach_a_shared_parameter_without_spelling_this():
    text = movenext.lower((PROGRAMS[0].parent / "shared-parameters.cs").read_text("utf-8")).text
    assert "Base(new Func<Task>(((InBaseArguments)new Func<object>(() => count).Target /* this */)." in text
    assert "closure.self = this" not in text


def test_a_member_without_async_code_is_copied():
    assert "    int   Plain( int a )=>a  ;  // as written\n" in movenext.lower(SOURCE).text


def test_a_file_without_async_code_is_unchanged():
    source = "// Hello.\nConsole.WriteLine( new[] { 1 }.Sum(n => n + args.Length) );\n"
    assert movenext.lower(source).text == source


def test_each_comment_stays_with_its_statement():
    lines = lines_of(movenext.lower(SOURCE))
    assert lines[lines.index("// Wait first.") + 1] == "total = state + 1; // so far"
    assert lines[lines.index("// Inside.") + 1] == "awaiter = self.Read(1).GetAwaiter();"
    assert lines.count("// Inside.") == 1


def test_the_users_names_go_before_generated_ones():
    fields = movenext.lower(SOURCE).machines[0].fields
    assert list(fields)[:4] == ["state2", "builder", "state", "total"]


def test_roslyns_names():
    machine = movenext.lower(SOURCE, names="roslyn").machines[0]
    assert (machine.name, machine.kind, machine.function, machine.line) == ("<Read>d__1", "struct", "Read", 5)
    assert machine.fields["<total>5__2"] == "int"


def test_the_source_map_goes_both_ways():
    printed = movenext.lower(SOURCE)
    lines, source_map = lines_of(printed), printed.source_map
    assert source_map.source_line(lines.index("awaiter = Task.Delay(1).GetAwaiter();") + 1) == 9
    assert lines.index("result = total;") + 1 in source_map.output_lines(10)
    assert [lines[line - 1] for line in source_map.output_lines(1)] == ["class Meter"]
    assert source_map.source_line(1) is None


def test_a_statement_knows_its_line_whether_printed_or_copied():
    program = lowering.lower(Snippet(SOURCE).bound)
    printed = print_program(program)
    returns = [node for body in program.bodies.values() for node in walk(body) if type(node) is Return]
    found = {lines_of(printed)[printed.line_of(node) - 1] for node in returns}
    assert {line for line in found if not line.startswith("return")} == {"int   Plain( int a )=>a  ;  // as written"}


def test_a_statement_in_a_lambda_that_stays_in_place_knows_its_line():
    source = "await Task.WhenAll(Task.Run(() => { return 1; }), Task.Run(() => { return 2; }), Task.Run(() => 3));"
    program = lowering.lower(Snippet(source).bound)
    printed = print_program(program)
    lambdas = [node for body in program.bodies.values() for node in walk(body) if type(node) is Lambda]
    lines = [lines_of(printed)[printed.line_of(each.body.statements[0]) - 1] for each in lambdas]
    assert lines == ["return 1;", "return 2;", "}), Task.Run(() => 3)).GetAwaiter();"]


def test_annotations_explain_states_fields_and_the_fast_path():
    text = Snippet(SOURCE).print(annotate=True).text
    assert "0  waiting at line 9: await Task.Delay(1)" in text
    assert "public int total; // `total` is read after the await on line 9" in text
    assert text.count("// Fast path") == 2


def test_one_method():
    printed = Snippet(SOURCE).print(method="Meter.Read")
    assert printed.text.lstrip().startswith("Task<int> Read(int state)")
    assert "Start()" not in printed.text
    assert [machine.function for machine in printed.machines] == ["Read"]


def test_an_unknown_method_lists_the_known_ones():
    with pytest.raises(movenext.SourceError, match="there are: Read, Start"):
        Snippet(SOURCE).print(method="Plain")


def test_loose_members_get_a_class_and_unknown_types_a_marked_placeholder():
    text = movenext.lower("async Task Load() { var x = await db.FindAsync(); await Task.Yield(); Use(x); }").text
    assert "class Snippet" in text
    assert "public Unknown x;" in text
    assert "// Unknown stands for" in text


@pytest.mark.parametrize("value", ["d.Total", "d.Order.Lines[0]", "d.Find(1)", "-d.Total"])
def test_a_var_that_comes_from_a_dynamic_is_dynamic(value):
    text = movenext.lower(f"async Task M(dynamic d) {{ var x = {value}; await Task.Yield(); Use(x); }}").text
    assert "public dynamic x;" in text
    assert "Unknown" not in text


def test_only_missing_usings_are_added():
    text = movenext.lower("using System.Threading.Tasks;\nclass C { async Task M() { await Task.Yield(); } }").text
    assert text.startswith(
        "using System.Threading.Tasks;\nusing System;\nusing System.Runtime.CompilerServices;\nclass"
    )


def test_a_directive_that_is_partly_in_a_replaced_body_keeps_its_partner():
    text = movenext.lower("class C {\n#if !A\nasync Task M() {\n#endif\nawait Task.Yield(); }\n}").text
    assert movenext.lower(text).machines == []


@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(st.text())
def test_escaped_text_reads_back_the_same(text):
    assert code_units(unescape(escaped_text(code_units(text)), NOWHERE)) == code_units(text)


def arithmetic(inner):
    binary = st.builds("({} {} {})".format, inner, st.sampled_from(["+", "-", "*", "&", "|", "^", "<<"]), inner)
    unary = st.builds("({}({}))".format, st.sampled_from(["-", "+", "~", "(short)"]), inner)
    return binary | unary | st.builds("({} < {} ? {} : a)".format, inner, inner, inner)


@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(st.recursive(st.sampled_from(["a", "b", "a++", "--b", "(b = 3)"]), arithmetic, max_leaves=10))
def test_dropping_parentheses_keeps_the_value(expression):
    source = f"int a = 5, b = 7; await Task.Yield(); Console.Write({expression});"
    assert movenext.run(movenext.lower(source).text).stdout == movenext.run(source).stdout


def test_comments_in_flattened_statements_keep_their_places():
    lines = lines_of(
        movenext.lower("""
        async Task Run(int[] ids)
        {
            foreach (var id in ids)
            {
                // Each.
                await Task.Delay(id);
                Console.WriteLine(id);
                // Last.
            }
        }""")
    )
    assert lines[lines.index("// Each.") + 1] == "awaiter = Task.Delay(id).GetAwaiter();"
    assert lines[lines.index("// Last.") - 1] == "Console.WriteLine(id);"


def test_a_returned_await_is_one_statement():
    assert "result = awaiter.GetResult();" in lines_of(movenext.lower("async Task<int> F(Task<int> t) => await t;"))


def test_annotations_tell_apart_the_awaits_of_an_await_foreach():
    text = movenext.lower(
        "async Task F(IAsyncEnumerable<int> s) { await foreach (var x in s) { } }", annotate=True
    ).text
    assert "0  waiting at line 1: the MoveNextAsync() of await foreach" in text
    assert "1  waiting at line 1: the DisposeAsync() of await foreach" in text


def test_an_initializers_lambda_sees_a_method_change_a_primary_parameter():
    source = """
    var cache = new Cache(1);
    cache.Grow();
    Console.Write(await cache.Read());
    class Cache(int size) { public Func<Task<int>> Read = async () => size; public void Grow() => size++; }"""
    assert movenext.run(source).stdout == "2"


def test_what_prepares_an_awaiting_finally_maps_to_its_try():
    printed = movenext.lower("async Task F()\n{\n try { await Task.Yield(); }\n finally { await Task.Yield(); }\n}")
    assert printed.source_map.source_line(lines_of(printed).index("pendingException = null;") + 1) == 3


def test_attributes_and_inactive_text_are_kept():
    text = movenext.lower((CASES / "lowering" / "attributes-on-functions.cs").read_text("utf-8")).text
    lines = [line.strip() for line in text.splitlines()]
    start = lines.index("// #if NEVER")
    assert lines[start + 2 : start + 4] == ['// Console.WriteLine("never");', "// #elif SHOWN"]
    assert "Named([AllowNull] string prefix" in lines[lines.index("[DebuggerStepThrough] [return: NotNull]") + 1]
    assert "[DebuggerHidden] (int n) => n + 1" in text
    assert "object (int n) => n" in text


def test_no_goto_passes_a_using_declaration():
    text = movenext.lower((CASES / "lowering" / "using-declaration-after-return.cs").read_text("utf-8")).text
    assert 'using (var res = new Res("early"))' in text
    assert "struct SetStateMachine\n" not in text


def test_a_pass_shows_what_csharp_needs_to_compile_it():
    source = "async Task<int> M() { try { return 1; } finally { await Task.Yield(); } }"
    text = dict(Snippet(source).print_passes("legal", False, None))["awaits in catch and finally"].text
    assert "int pendingResult = default;" in text
    assert "throw new UnreachableException();" in text


def test_the_passes_show_closures_and_iterators_where_nothing_is_async():
    source = "class C { Func<int> F(int n) => () => n; IEnumerable<int> G() { yield return 1; } }"
    stages = dict(Snippet(source).print_passes("legal", False, None))
    assert list(stages) == ["closures", "iterators"]
    assert "class FClosure" in stages["closures"].text and "class GIterator" in stages["iterators"].text


def test_side_by_side_loses_nothing_and_fits_its_width():
    snippet = Snippet("async Task F() { await Task.Delay(" + " + ".join(map(str, range(100, 130))) + " + Now()); }")
    printed = snippet.print()
    rows = [unstyle(row) for row in side_by_side(snippet.source.lines, printed, 80).splitlines()]
    left, right = ("".join(row.split("|", 1)[side] for row in rows).replace(" ", "") for side in (0, 1))
    assert max(map(len, rows)) <= 80
    assert snippet.text.replace(" ", "") in left and right == "".join(printed.text.split())
