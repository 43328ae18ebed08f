import html
import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import movenext
from movenext.cli import cli

CASES = Path(__file__).parent.parent / "cases" / "stacks"
TRACES = sorted(CASES.glob("*.txt"))
SHOP = """namespace Shop;
class Cart<T>
{
    int total = new Func<int>(() => 1)();
    Cart() { }
    int Total => total;
    [Obsolete]
    async Task Load(int id)
    {
        await Task.Run(() => id + 1);
        await Task.Yield();
    }
    void Save(int id) { }
    void Save(string name) { }
}
"""


def places(text, *paths):
    return [(frame.method, frame.line, frame.await_line) for frame in movenext.stack(text, paths).frames if frame.line]


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "Cart.cs").write_text(SHOP)
    return tmp_path


@pytest.mark.parametrize("trace", TRACES, ids=lambda path: path.stem)
def test_a_recorded_trace_is_located(trace):
    expected = json.loads(trace.with_suffix(".json").read_text())["frames"]
    wanted = [(each["method"], each["line"], each.get("await_line")) for each in expected]
    assert places(trace.read_text(), trace.with_suffix(".cs")) == wanted


@pytest.mark.parametrize(
    "logged",
    [
        lambda text: re.sub("(?m)^", "2026-03-01T10:00:00.123Z web-1 [ERR] ", text),
        lambda text: re.sub("(?m)^", "> ", text).replace("\n", "\r\n"),
        lambda text: json.dumps({"Exception": text.replace("\n", "\r\n")}).replace("<", "\\u003C"),
        lambda text: html.escape(text),
        lambda text: text.replace("\n", "#012"),
        lambda text: text.replace("\n", ""),
        lambda text: " ".join(text.split()),
        lambda text: text.replace("   at ", "   bei "),
        lambda text: text.replace("   at ", "   場所 "),
        lambda text: text.replace("   at ", ""),
    ],
)
@pytest.mark.parametrize("name", ["raw-generics-nested-explicit", "clean-lambda-in-task-run"])
def test_a_log_changes_no_frame(name, logged):
    text = (CASES / f"{name}.txt").read_text()
    assert movenext.stack(logged(text)).frames == movenext.stack(text).frames


@pytest.mark.parametrize(
    ("text", "method", "line"),
    [
        ("   at Shop.Cart`1..ctor()", "Cart", 5),
        ("   at Shop.Cart`1.<>c.<.ctor>b__1_0()", "Cart", 4),
        ("   at Shop.Cart`1.get_Total()", "Total", 6),
        ("   at Shop.Cart`1.<>c__DisplayClass4_0.<Load>b__0()", "Load", 10),
        ("   at Shop.Cart`1.Save(String name)", "Save", 14),
        (r"   at Shop.Cart`1.Save(Int32 id) in C:\my src\Cart.cs:line 13", "Save", 13),
        ("  at Shop.Cart`1+<Load>d__4[T].MoveNext () [0x00021] in <5a1f>:0 ", "Load", 8),
        ("Shop.Cart`1/<Load>d__4:MoveNext () (at Assets/Cart.cs:10)", "Load", 8),
        ("   at async Task Shop.Cart<T>.Load(int id)", "Load", 8),
        (">\tShop.dll!Shop.Cart<int>.Save(string name) Line 14\tC#", "Save", 14),
        ("00007FFD1C0 00007F1B2C3D4E5F Shop.Cart`1[[System.Int32, mscorlib]].Save(System.String)", "Save", 14),
        ("   at Shop.Cart`1+<Load>d__4.MoveNext (Shop, Version=1.0.0.0, Culture=neutral)", "Load", 8),
    ],
)
def test_each_tool_spells_a_frame_its_own_way(shop, text, method, line):
    [frame] = movenext.stack(text, shop).frames
    assert (frame.method, frame.line, frame.mismatch) == (method, line, None)


@pytest.mark.parametrize(
    ("text", "mismatch"),
    [
        ("   at Shop.Cart`1.Gone()", "no member of this name"),
        ("   at Shop.Cart`1.<Load>d__9.MoveNext()", "member 9 of its type in the trace, and 4 in the source"),
        ("   at Shop.Cart`1.<Save>d__5.MoveNext()", "neither async nor an iterator"),
        ("   at Shop.Cart`1.<>c.<Load>b__4_3()", "no such lambda"),
        ("   at Shop.Cart`1.Load()", "other parameters"),
        ("   at Shop.Cart`1.Load(Int32 id) in /src/Cart.cs:line 90", "line 90"),
        ("0000fffc96817480 0000ffff23ff2d30 (2) Shop.Cart<System.Int32>+<Load>d__4", "no state 2"),
    ],
)
def test_source_that_does_not_match_is_told(shop, text, mismatch):
    [frame] = movenext.stack(text, shop).frames
    assert mismatch in frame.mismatch
    assert frame.await_line is None


def test_a_live_stack_shows_an_async_method_once_and_keeps_the_wait():
    text = """   at System.Threading.Tasks.Task.InternalWait(Int32 timeout)
       at System.Threading.Tasks.Task`1.get_Result()
       at Shop.Cart.<Load>d__4.MoveNext()
       at System.Runtime.CompilerServices.AsyncMethodBuilderCore.Start[TStateMachine](TStateMachine& machine)
       at Shop.Cart.Load(Int32 id)"""
    assert [frame.method for frame in movenext.stack(text).frames] == ["Result", "Load"]


def test_a_message_that_mentions_a_method_is_no_frame():
    with pytest.raises(movenext.SourceError, match=r"no \.NET stack frame"):
        movenext.stack("InvalidOperationException: look at Cart.Load() before you go on.")


def test_the_command_shows_the_await(shop):
    dump = "0000fffc96817480 0000ffff23ff2d30 (1) Shop.Cart<System.Int32>+<Load>d__4"
    result = CliRunner().invoke(cli, ["stack", "-", str(shop)], input=dump)
    assert result.output.split() == [
        *("Cart.Load", f"{shop.as_posix()}/Cart.cs:11", "(stopped", "at", "this", "await)", "await", "Task.Yield();")
    ]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"<>.+`[](),|1 \n", " at ", "A", "d__", "b__", "<>c", "ctor", "()", "MoveNext"])))
def test_any_text_gives_frames_or_a_message(pieces):
    assert movenext.stack("at A." + "".join(pieces) + "()\n at A.B()").frames[-1].method == "B"
