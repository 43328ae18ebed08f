import pytest

import movenext


def blamed(body, header="public async Task<int> GetAsync(bool fresh)"):
    source = (
        f"public class Client\n{{\n{header}\n{{\n{body}\nreturn 1;\n}}\nasync Task Pause() => await Task.Delay(1);\n}}"
    )
    findings = movenext.explain(source, library=True).findings
    return [each for each in findings if each.id == "captures-context"]


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("await Task.Delay(1);", [5]),
        ("await Task.Delay(1);\nawait Task.Delay(1);", [5, 6]),
        ("await Task.Delay(1).ConfigureAwait(false);", []),
        ("await Task.Delay(1).ConfigureAwait(false);\nawait Pause();", []),
        ("await Pause().ConfigureAwait(false);", [8]),
        ("await Task.CompletedTask;", []),
        ("await Task.Run(Pause).ConfigureAwait(false);", []),
        ("if (fresh) await Task.Delay(1).ConfigureAwait(false);\nelse await Task.Delay(1);", [6]),
        ("await foreach (var row in db.ReadAllAsync()) { }", [5]),
    ],
)
def test_each_await_that_is_to_blame_is_reported_with_a_fix_that_cures_it(body, lines):
    findings = blamed(body)
    assert sorted(each.line for each in findings) == lines
    for finding in findings:
        assert movenext.explain(finding.fixes[0].source, library=True).findings == []


def test_only_public_methods_are_asked_about():
    assert blamed("await Task.Delay(1);", "internal async Task<int> GetAsync()") == []
    assert blamed("await Task.Delay(1);", "public async ValueTask<int> GetAsync()") != []


def test_check_asks_only_when_told_to(write):
    write({"Client.cs": "public class Client { public async Task GetAsync() => await Task.Delay(1); }"})
    assert movenext.check(".").findings == []
    report = movenext.check(".", library=True)
    assert ([each.id for each in report.findings], report.host) == (["captures-context"], "ui")


def test_a_plain_await_after_a_configured_one_is_a_possible_deadlock():
    source = """public async Task<string> GetAsync()
    {
        var token = await tokens.FindAsync().ConfigureAwait(false);
        return await client.SendAsync(token)#;
    }"""
    [finding] = movenext.explain(source.replace("#", ""), library=True).findings
    assert (finding.id, finding.line) == ("captures-context", 4)
    assert [each.text for each in finding.guesses] == ["`tokens.FindAsync` returns a finished task"]
    assert movenext.explain(source.replace("#", ".ConfigureAwait(false)"), library=True).answer == "clear"
