import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import movenext
from movenext import lowering
from movenext.lowering.machines.flow import maybe_unassigned
from movenext.pipeline import Snippet
from movenext.semantics.expressions import Await
from movenext.semantics.statements import LocalFunction, Marker, Yield
from movenext.semantics.tree import walk
from tests.generated.random_programs import program
from tests.test_cases import CASES, shape

DEBUG_MACHINES = json.loads(Path(__file__).with_name("debug_machines.json").read_text("utf-8"))
"""What Roslyn makes of some of the recorded cases in a Debug build."""


def case(name):
    return (CASES / "lowering" / f"{name}.cs").read_text("utf-8")


def lowered(source, **options):
    return lowering.lower(Snippet(source).bound, **options)


def machine_of(body):
    (machine,) = lowered(f"class C {{ async Task M(bool flag) {{\n{body}\n}} }}").machines
    return machine


def reasons(body):
    return {field.legal_name: reason for field, reason in machine_of(body).reasons.items()}


def async_machines(name, **options):
    return [m for m in movenext.lower(case(name), names="roslyn", **options).machines if "<>t__builder" in m.fields]


@pytest.mark.parametrize("name", DEBUG_MACHINES)
def test_debug_machines_are_roslyns(name):
    machines = async_machines(name, debug=True)
    assert sorted(shape(m.name, m.kind, m.fields) for m in machines) == sorted(shape(**m) for m in DEBUG_MACHINES[name])


@pytest.mark.parametrize("name", ["hoist-sibling-scopes", "hoist-flow-rules", "lambda-ordinals", "closure-scopes"])
def test_names_numbers_and_order_of_fields_are_roslyns(name):
    recorded = json.loads((CASES / "lowering" / f"{name}.json").read_text("utf-8"))["machines"]
    machines = async_machines(name)
    assert sorted((m.name, list(m.fields)) for m in machines) == sorted(
        (m["name"], list(m["fields"])) for m in recorded
    )


def test_debug_names_the_parameters_of_an_anonymous_method_as_roslyn_does():
    source = "class C { Func<int, string, Task> f = async delegate { await Task.Yield(); }; }"
    for names, expected in (("roslyn", ["<p0>", "<p1>"]), ("legal", ["p0", "p1"])):
        (machine,) = movenext.lower(source, debug=True, names=names).machines
        assert list(machine.fields)[2:4] == expected


def test_only_release_leaves_out_the_calls_of_debug():
    source = "int n = 0; Debug.Assert(++n > 0); Console.Write(n);"
    runs = [movenext.run(source), movenext.run(source, debug=True), movenext.run(f"#define DEBUG\n{source}")]
    assert [run.stdout for run in runs] == ["0", "1", "1"]


@pytest.mark.parametrize("argument", ["task.Result", "Load()", "await task"])
def test_a_call_of_debug_that_may_hang_stays(argument):
    body = f"Debug.WriteLine({argument}); Debug.Write(1);"
    source = f"class C {{ int Load() => 1; async Task M(Task<int> task) {{ {body} }} }}"
    lines = [line.strip() for line in movenext.lower(source).text.splitlines() if "Debug." in line]
    assert lines[0].startswith("Debug.WriteLine(")
    assert lines[1:] == ["// Left out in Release: Debug.Write(1);"]


def test_a_reason_names_an_await_that_reaches_the_read():
    found = reasons("""int total = 1;
        if (flag) await Task.Yield();
        else { await Task.Yield(); total = 2; }
        Console.WriteLine(total);""")
    assert found["total"] == "`total` is read after the await on line 3"


def test_a_reason_tells_of_a_local_that_takes_the_field_over():
    found = reasons("""{ int a = 1; await Task.Yield(); Console.WriteLine(a); }
        { int b = 2; await Task.Yield(); Console.WriteLine(b); }""")
    assert "`b` is read after the await on line 3" in found["a"]
    assert "b" not in found


def test_states_are_numbered_in_lowered_order():
    source = """class C { async IAsyncEnumerable<int> M() {
        while (await Task.FromResult(true))
        {
            await Task.Yield();
            yield return 1;
        } } }"""
    result = lowered(source)
    (machine,) = result.machines
    lines = {state.number: result.unit.source.line_of(state.span.start) for state in machine.states}
    assert lines == {0: 4, -4: 5, 1: 2}


def test_each_await_leaves_three_markers():
    result = lowered("await Task.Yield(); await Task.Delay(1);")
    body = result.bodies[result.machines[0].move_next]
    markers = sorted((node.state, node.event) for node in walk(body) if isinstance(node, Marker))
    assert markers == [(state, event) for state in (0, 1) for event in ("fast-path", "resumed", "suspended")]


@pytest.mark.parametrize(
    ("statements", "code"),
    [
        ("var r = new R(); await Task.Yield(); r.Use();", "CS4007"),
        ("ref int n = ref array[0]; await Task.Yield(); n++;", "CS9217"),
        ("First() = await Task.FromResult(1);", "CS8178"),
    ],
)
def test_what_cannot_be_kept_across_an_await_is_an_error(statements, code):
    with pytest.raises(movenext.SourceError) as raised:
        movenext.lower(with_ref_members(statements))
    assert [(diagnostic.code, diagnostic.line) for diagnostic in raised.value.diagnostics] == [(code, 4)]


@pytest.mark.parametrize("debug", [False, True])
def test_refs_are_fine_between_awaits(debug):
    source = with_ref_members("""await Task.Yield(); var r = new R(); r.Use(); ref int n = ref array[0]; n++;
        await Task.Yield(); Console.Write(array[0]);""")
    assert movenext.run(source, debug=debug).stdout == "2"


def with_ref_members(statements):
    return f"""ref struct R {{ public void Use() {{ }} }}
        class C {{ static int[] array = {{ 1 }}; static ref int First() => ref array[0];
        static async Task Main() {{
        {statements} }} }}"""


def test_a_captured_optional_parameter_is_not_taken_for_a_constant():
    source = "Show(2); static void Show(int n = 1) { Func<int> read = () => n; Console.Write(read()); }"
    assert movenext.run(source).stdout == "2"


def test_the_input_is_left_as_it_was():
    bound = Snippet(case("closure-scopes")).bound

    def snapshot():
        return dict(bound.bodies), [(type, list(type.declared)) for type in bound.types], dict(bound.generated)

    before = snapshot()
    first, second = lowering.lower(bound), lowering.lower(bound)
    assert snapshot() == before
    assert [type.name for type in first.types] == [type.name for type in second.types]


def test_machines_only_leaves_other_members_alone():
    bound = Snippet("class C { Func<int> Plain(int n) => () => n; async Task M() { } }").bound
    result = lowering.lower(bound, machines_only=True)
    assert [method.name for method, body in bound.bodies.items() if result.bodies[method] is not body] == ["M"]


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.integers(min_value=1000))
def test_a_random_program_runs_alike_in_release_in_debug_and_from_its_printed_form(seed):
    source = program(seed, 2)
    left = [node for body in lowered(source).bodies.values() for node in walk(body)]
    assert not any(isinstance(node, Await | Yield | LocalFunction) for node in left)
    expected = movenext.run(source).stdout
    assert len(expected.splitlines()) == 2
    assert movenext.run(source, debug=True).stdout == expected
    assert movenext.run(movenext.lower(source).text).stdout == expected


@pytest.mark.parametrize("member", ["Create", "SetStateMachine", "Task", "AwaitUnsafeOnCompleted"])
def test_a_builder_that_lacks_a_member_is_an_error(member):
    source = re.sub(rf" {member}(?=[(<]| {{ get)", " Other", case("return-custom-task-like"))
    with pytest.raises(movenext.SourceError) as raised:
        movenext.lower(source)
    (diagnostic,) = raised.value.diagnostics
    assert diagnostic.code == "CS0656"
    assert f"'{member}'" in diagnostic.message


def test_a_tuple_element_is_not_named_after_another_position():
    source = "var pair = (1, 2); await Task.Yield(); Console.Write((3, pair.Item1).Item1);"
    assert "Item1:" not in movenext.lower(source).text
    assert movenext.run(source).stdout == "3"


@pytest.mark.parametrize("debug", [False, True], ids=["release", "debug"])
@pytest.mark.parametrize("seed", range(4))
def test_no_machine_reads_a_local_that_csharp_sees_as_unassigned(seed, debug):
    result = lowered(program(seed, 20), debug=debug)
    assert result.machines
    assert [local.name for each in result.machines for local in maybe_unassigned(result.bodies[each.move_next])] == []
