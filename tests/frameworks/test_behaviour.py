"""The fixes and sentences that are particular to a framework."""

from pathlib import Path

import pytest

import movenext


def paste(name):
    return (Path(__file__).parents[1] / "cases" / "pasted" / f"{name}.cs").read_text("utf-8")


def added_by_fixes(source):
    fixes = (fix for finding in movenext.explain(source).findings for fix in finding.fixes)
    return "\n".join(text for fix in fixes for _, mark, text in fix.changes if mark == "+")


def test_a_message_of_unity_stays_void():
    added = added_by_fixes(paste("unity-start-blocks"))
    assert "async void Start()" in added
    assert "Task Start" not in added


def test_a_command_stays_void():
    source = """
        public bool CanExecute(object parameter) => true;
        public async void Execute(object parameter) { await Task.Delay(1); int.Parse("none"); }
    """
    added = added_by_fixes(source)
    assert "catch" in added
    assert "Task Execute" not in added


def test_a_view_model_has_no_dispatcher_of_its_own():
    assert "Application.Current.Dispatcher.Invoke(" in added_by_fixes(paste("wpf-view-model-collection-off-thread"))


def test_discarding_a_task_is_no_fix_in_classic_aspnet():
    source = "public ActionResult Save() { LogAsync(); return View(); } async Task LogAsync() => await Task.Delay(9);"
    assert "_ =" not in added_by_fixes(source)
    assert "await LogAsync()" in added_by_fixes(source)


@pytest.mark.parametrize(("after", "is_stale"), [("", True), ("StateHasChanged();", False)])
def test_an_async_void_handler_leaves_a_page_stale(after, is_stale):
    source = f'<a @onclick="Roll">@face</a> @code {{ int face; async void Roll() {{ face = await Go(); {after} }} }}'
    (finding,) = movenext.explain(source).findings
    assert any("stays stale" in step.text for step in finding.steps) == is_stale


@pytest.mark.parametrize(
    "name",
    ["process-output-is-not-drained", "sql-two-commands-on-one-connection", "wpf-view-model-collection-off-thread"],
)
def test_what_only_the_rest_of_the_application_knows_is_no_certain_fault(name):
    assert movenext.explain(paste(name)).answer == "possible"
