import pytest

import movenext


def lowered(body, modifiers="", usings=""):
    return movenext.lower(f"{usings}class C : Base {{ {modifiers} async Task F() {{ {body} }} }}", names="roslyn")


@pytest.mark.parametrize(
    ("body", "printed"),
    [
        ("await repository.SaveAsync();", "self.repository.SaveAsync()"),
        ("await Task.Yield(); Close();", "self.Close();"),
        ("await Task.Yield(); _count++;", "self._count++;"),
        ("if (IsBusy) return; IsBusy = true; await Task.Yield();", "if (self.IsBusy)"),
    ],
)
def test_an_undeclared_member_makes_the_machine_keep_this(body, printed):
    result = lowered(body)
    assert "<>4__this" in result.machines[0].fields
    assert printed in result.text
    assert "taken to be instance members" in result.text


@pytest.mark.parametrize(
    "result",
    [
        lambda: lowered("await repository.SaveAsync();", modifiers="static"),
        lambda: lowered("await Files.SaveAsync(MaxSize, s_client);"),
        lambda: lowered("await SaveAsync();", usings="using static Files;"),
        lambda: lowered("await Task.Run(static () => Log());"),
    ],
)
def test_what_may_be_static_stays_as_written(result):
    assert "<>4__this" not in result().machines[0].fields
    assert "instance members" not in result().text


def test_an_undeclared_name_is_not_mistaken_for_a_field_of_the_machine():
    assert "self.state = 5;" in movenext.lower("async Task F() { await Task.Yield(); state = 5; }").text


def test_nothing_is_printed_after_a_try_that_always_leaves():
    source = """async Task<int> F(bool b)
    {
        if (b) { string text = "a"; try { await Task.Yield(); return text.Length; } finally { Console.WriteLine(); } }
        return 0;
    }"""
    assert "text = null;" not in movenext.lower(source).text
