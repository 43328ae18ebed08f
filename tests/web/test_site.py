"""The static site, served as plain files."""

import json

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from benchmarks.site import Worker, native_reply
from movenext.examples import example, gallery
from tests.web.pages import KEPT_LINK, KEPT_TEXT, expect_source, expect_status, paste, pick
from web import build

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PATTERN = 'Console.Write(Regex.Match("a12", @"[(?<](?<x>b)|(?<=a)(?<n>\\d+)").Groups["n"].Value);'
TRACE = "   at Shop.<>c.<<Main>b__0_0>d.MoveNext()"
OTHER_QUESTIONS = [
    {"ask": "explain", "text": PATTERN},
    {"ask": "explain", "text": "Why?\n```csharp\nint x = ;\n```"},
    {"ask": "explain", "text": example("state-machine").source, "settings": {"debug": True, "framework": "wpf"}},
    {"ask": "draw", "text": example("ui-deadlock").source, "kind": "sequence"},
    {"ask": "draw", "text": example("ui-deadlock").source, "kind": "timeline"},
    {"ask": "draw", "text": example("ui-deadlock").source, "kind": "waits", "format": "mermaid"},
    {"ask": "explore", "text": example("lost-update").source, "seconds": 60},
    {"ask": "load", "text": example("starvation").source, "requests": 200},
    {
        "ask": "stack",
        "text": "class Shop { static void Main() => Task.Run(async () => await Task.Yield()); }",
        "trace": TRACE,
    },
]


@pytest.fixture(scope="module")
def worker(browser, site):
    folder, url = site
    with browser.new_context() as context:
        yield Worker(context.new_page(), url, folder)


def expect_a_states_diagram(page):
    page.get_by_role("tab", name="Diagrams").click()
    expect(page.get_by_alt_text("The states diagram")).not_to_have_js_property("naturalWidth", 0)


def test_a_kept_link_gets_its_verdict_its_lowered_code_a_step_and_a_diagram(visit, site):
    page = visit(site[1], KEPT_LINK)
    expect_source(page, KEPT_TEXT)
    expect_status(page, "completed")
    expect(page.locator("#lowered")).to_contain_text("struct MainStateMachine")
    expect(page.locator(".output")).to_have_text("é😀???>>>")
    page.keyboard.press("Home")
    page.keyboard.press("s")
    expect(page.locator("#sentence")).to_contain_text("about to run: var machine = new MainStateMachine();")
    expect_a_states_diagram(page)


def test_it_can_be_typed_in_while_it_loads_and_is_kept_for_the_next_visit(visit, site):
    page = visit("about:blank")
    held = []
    page.context.route("**/packages.packed", lambda route: held.append(route))
    visit(site[1])
    expect(page.locator("#headline")).to_contain_text("Loading movenext")
    paste(page, "Console.Write(6 * 7);")
    expect_source(page, "Console.Write(6 * 7);")
    while not held:
        page.wait_for_timeout(50)
    held.pop().continue_()
    expect(page.locator(".output")).to_have_text("42")
    for downloaded in ("**/*.packed", "**/*.wasm"):
        page.context.route(downloaded, lambda route: route.abort())
    page.reload()
    expect(page.locator(".output")).to_have_text("42")


def test_an_edit_stops_a_snippet_that_runs_away(visit, site):
    page = visit(site[1])
    expect_status(page, "deadlock")
    paste(page, 'Console.Write(Regex.IsMatch(new string(\'a\', 60) + "b", "^(a+)+$"));')
    expect(page.locator("#headline")).to_contain_text("Still running")
    paste(page, "Console.Write(6 * 7);")
    expect(page.locator(".output")).to_have_text("42", timeout=28_000)


def test_a_browser_that_cannot_switch_stacks_lowers_and_says_what_it_lacks(visit, site):
    def without_stack_switching(route):
        script = next(site[0].glob("*/worker.js")).read_text("utf-8")
        removal = "delete WebAssembly.Suspending; delete WebAssembly.promising;"
        route.fulfill(body=removal + script, content_type="text/javascript")

    page = visit("about:blank")
    page.context.route("**/worker.js", without_stack_switching)
    visit(site[1])
    pick(page, "state-machine")
    expect(page.locator("#subline")).to_contain_text("needs a browser with JavaScript Promise Integration")
    expect(page.locator("#lowered")).to_contain_text("StateMachine")
    expect_a_states_diagram(page)
    page.get_by_label("Kind of diagram").select_option("timeline")
    expect(page.locator("#diagrams")).to_contain_text("needs a browser with JavaScript Promise Integration")


@pytest.mark.parametrize("name", [each.name for each in gallery()])
def test_an_example_gets_the_same_reply_as_natively(worker, name):
    question = {"ask": "explain", "text": example(name).source, "is_patient": True}
    assert json.loads(worker.ask(question))["answer"] == json.loads(native_reply(question))["answer"]


@pytest.mark.parametrize("question", OTHER_QUESTIONS, ids=lambda question: question["ask"])
def test_the_other_questions_get_the_same_replies_too(worker, question):
    assert json.loads(worker.ask(question))["answer"] == json.loads(native_reply(question))["answer"]


def test_recursion_that_is_too_deep_for_a_browser_is_not_blamed_on_the_code(worker):
    question = {"ask": "explain", "text": "int F(int n) => n == 0 ? 0 : 1 + F(n - 1);\nConsole.Write(F(5000));"}
    assert "recursion this deep, in a browser, is not modeled" in worker.ask(question)


def test_another_site_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert CliRunner().invoke(build.main, [str(tmp_path)]).exit_code == 2
    assert (tmp_path / "index.html").read_text() == "mine"
