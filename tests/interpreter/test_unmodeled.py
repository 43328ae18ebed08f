"""Valid C# beyond the model lowers, and a run either stops at it or says what it made up."""

import pytest

import movenext


@pytest.mark.parametrize(
    ("source", "what"),
    [
        ("unsafe { int* items = stackalloc int[2]; }", "pointer"),
        ("new Gate().WaitOne(); class Gate : WaitHandle { }", "derived from WaitHandle"),
        ('Regex.IsMatch("a", "[a-z-[b]]");', "regular expression"),
        ('Text text = $"{1}"; [InterpolatedStringHandler] struct Text { }', "interpolated string handler"),
    ],
)
def test_a_run_stops_and_says_why(source, what):
    assert movenext.lower(source).text
    with pytest.raises(movenext.SourceError, match=what) as caught:
        movenext.run(source)
    assert caught.value.diagnostics[0].cause == "not-modeled"


@pytest.mark.parametrize(
    "source",
    [
        "Four four = new(); four[0] = 1; [InlineArray(4)] struct Four { int first; }",
        '"a".Size++; static class E { extension(string s) { public int Size { get => 1; set { } } } }',
    ],
)
def test_what_cannot_be_bound_is_not_the_users_mistake(source):
    with pytest.raises(movenext.SourceError) as caught:
        movenext.lower(source)
    assert caught.value.diagnostics[0].cause == "not-modeled"


@pytest.mark.parametrize("read", ["Math.Tiny", "text.WindowsCodePage", "today.Nanosecond"])
def test_reading_a_library_member_that_is_not_modeled_is_disclosed(read):
    told = movenext.explain(f"var text = Encoding.UTF8; var today = DateTime.Now; Console.Write({read});").assumptions
    assert any(read.partition(".")[2] in sentence for sentence in told)


def test_library_objects_that_the_snippet_does_not_create_are_unknowns():
    run = movenext.run(
        "async Task Send(Regex pattern, ImmutableArray<int> ids, ImmutableDictionary<int, string> names, string mail)"
        '{ await Task.Yield(); Console.Write($"{pattern.IsMatch(mail)} {ids.Length} {names.Count} "'
        '+ Regex.IsMatch(mail, "@")); }'
    )
    assert (run.outcome, run.stdout) == (
        "completed",
        "‹pattern.IsMatch()› ‹ids.Length› ‹names.Count› ‹Regex.IsMatch(mail)›",
    )


def test_a_type_that_the_snippet_does_not_create_is_an_unknown():
    source = "async Task Check(Type kind) { await Task.Yield(); Console.Write(typeof(int).IsAssignableFrom(kind)); }"
    assert movenext.run(source).stdout == "‹Type.IsAssignableFrom()›"


def test_an_undeclared_group_is_not_taken_for_that_of_a_regex():
    assert (
        movenext.run("Group group = await db.FindAsync(1); group.Index = 7; Console.Write(group.Index);").stdout == "7"
    )


def test_a_class_may_name_object_as_its_base():
    assert movenext.run("Console.Write(new Plain()); class Plain : object { }").stdout == "Plain"


def test_a_property_with_no_getter_can_only_be_written():
    assert (
        movenext.run("(new Sink().Value) = 1; class Sink { public int Value { set => Console.Write(value); } }").stdout
        == "1"
    )
    with pytest.raises(movenext.SourceError, match="no getter"):
        movenext.run("Console.Write(new Sink().Value); class Sink { public int Value { set { } } }")


def test_the_result_of_an_undeclared_factory_is_not_taken_for_its_type_argument():
    lowered = movenext.lower(
        "async Task<T> Next<T>() { var source = Sources.CreateSource<T>(); "
        "await Task.Yield(); return await source.Task; }"
    )
    assert lowered.machines[0].fields["source"] != "T"
