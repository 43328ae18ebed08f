"""Stepping, links and layout, in the playground and in the exported page."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from movenext.examples import example
from movenext.pipeline import Snippet
from movenext.views.web.page import export
from tests.web.pages import KEPT_LINK, KEPT_TEXT, click_number, expect_source, expect_status, paste, pick

pytestmark = pytest.mark.browser

DEADLOCK = example("ui-deadlock").source
MARKUP = "</script><img src=x onerror=alert(1)><b>[bold]{{ 7 * 7 }}\x1b[31m"
PRINTS_MARKUP = f'// {MARKUP}\nvar text = "{MARKUP}";\nawait Task.Yield();\nConsole.Write(text);\nthrow new(text);'


@pytest.fixture
def visit_export(visit, tmp_path):
    def visit_export(source):
        path = tmp_path / "page.html"
        path.write_text(export(Snippet(source)), "utf-8")
        return visit(path.as_uri())

    return visit_export


def step_through_the_deadlock(page):
    position, current = page.locator("#position"), page.locator("#source .cm-line.current")
    expect_status(page, "deadlock")
    expect(page.locator(".cycle li").first).to_contain_text("the UI thread is blocked")
    page.get_by_label("Go to the start").click()
    expect(page.locator(".cycle")).to_have_count(0)
    page.get_by_label("Step forward").click()
    page.keyboard.press("ArrowRight")
    expect(position).to_contain_text("step 3 of")
    page.get_by_label("Step back").click()
    expect(position).to_contain_text("step 2 of")
    click_number(page, 10)
    expect(current).to_contain_text("await repository.ReadAsync()")
    expect(page.locator("#lowered .cm-line.current")).to_contain_text("repository.ReadAsync()")
    expect(page.locator("#lowered .cm-line.current")).to_be_in_viewport()
    expect(page.locator("#state .current")).to_contain_text("running, state -1")
    for _ in range(3):
        page.keyboard.press("s")
    expect(page.locator("#state .current mark")).to_have_text("0")
    expect(page.locator("#state .current mark")).to_be_in_viewport()
    page.keyboard.press("f")
    expect(current).to_contain_text(".Result")
    page.keyboard.press("t")
    expect(page.locator("#lane-names .acting")).to_contain_text("pool thread")
    page.keyboard.press("Shift+T")
    expect(page.locator("#lane-names .acting")).to_have_text("the UI thread")
    track = page.locator("#track").bounding_box()
    page.mouse.click(track["x"] + track["width"] - 2, track["y"] + 5)
    expect(page.locator(".cycle")).to_be_visible()
    page.locator("#host-console").check(force=True)
    expect(page.locator("#subline")).to_contain_text("console")
    expect(page.locator(".cycle")).to_have_count(0)


def test_a_kept_link_opens_and_a_paste_can_be_stepped(visit, served):
    page = visit(served.url, KEPT_LINK)
    expect_source(page, KEPT_TEXT)
    expect(page.locator(".output")).to_have_text("é😀???>>>")
    expect(page.locator("#host-blazor")).to_be_checked()
    assert page.url == served.url + KEPT_LINK
    page.get_by_role("button", name="Infer").click()
    paste(page, DEADLOCK)
    step_through_the_deadlock(page)


def test_the_exported_file_steps_and_switches_host(visit_export):
    step_through_the_deadlock(visit_export(DEADLOCK))


@pytest.mark.slow
def test_the_stepping_keys_step_after_any_control_was_used(visit, served):
    page = visit(served.url)
    expect_status(page, "deadlock")
    controls = [page.locator(name) for name in ("#examples", "#move", "#cores", "#host-ui", "#debug")]
    for use in [*(control.focus for control in controls), page.get_by_role("tab", name="Lowered").click]:
        use()
        page.keyboard.press("Home")
        page.keyboard.press("ArrowRight")
        expect(page.locator("#position")).to_contain_text("step 2 of")
        page.keyboard.press("End")
    page.get_by_label("C# source").click()
    page.keyboard.press("Shift+F10")
    expect(page.locator(".cycle")).to_have_count(0)
    page.keyboard.press("Escape")
    page.keyboard.press("Home")
    expect(page.locator("#position")).to_contain_text("step 1 of")
    expect_source(page, DEADLOCK)
    assert page.url == served.url


@pytest.mark.slow
def test_a_line_that_is_reached_late_can_be_run_to(visit, served):
    page = visit(served.url)
    paste(page, "int sum = 0;\nfor (int i = 0; i < 6000; i++)\n    sum += i;\nsum++;\nConsole.Write(sum);")
    expect(page.locator(".output")).to_have_text("17997001")
    page.get_by_label("Run to line").fill("4")
    page.keyboard.press("Enter")
    expect(page.locator("#sentence")).to_contain_text("sum++")
    expect(page.locator("#position")).to_contain_text(re.compile(r"step \d+,\d{3} of"))
    page.keyboard.press("ArrowRight")
    expect(page.locator("#sentence")).to_contain_text("Console.Write(sum)")


def test_pointing_at_a_line_lights_its_twin(visit, served):
    page = visit(served.url)
    pick(page, "state-machine")
    page.locator("#source .cm-line", has_text="Task.Delay(100)").hover()
    expect(page.locator("#lowered .twin", has_text="Task.Delay(100)")).to_have_count(1)
    page.locator("#lowered .cm-line", has_text="fruit.Length").hover()
    expect(page.locator("#source .cm-line.twin")).to_have_text("return fruit.Length;")


@pytest.mark.slow
def test_settings_and_the_theme_outlast_a_reload(visit, served):
    page = visit(served.url)
    page.get_by_label("Debug").check()
    page.get_by_label("Cores").select_option("2")
    page.get_by_label("Entry").select_option("LoadDataAsync")
    page.get_by_label("Switch between light and dark").click()
    expect(page.locator("#explanation")).to_contain_text("The run starts at LoadDataAsync")
    page.reload()
    expect(page.locator("#explanation")).to_contain_text("The run starts at LoadDataAsync")
    expect(page.locator("#lowered")).to_contain_text("sealed class LoadDataAsyncStateMachine")
    expect(page.get_by_label("Cores")).to_have_value("2")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


@pytest.mark.slow
def test_a_link_that_cannot_be_read_says_why(visit, served):
    page = visit(served.url)
    pick(page, "state-machine")
    whole = page.url
    code = whole.index("code=") + len("code=")
    for url, reason in [
        (whole[: code + 40], "cut short"),
        (served.url + "#v=2&code=", "another version"),
        (whole[: code - 3], "cut short"),
    ]:
        page.goto(url)
        expect(page.locator("#subline")).to_contain_text(reason)
        assert page.url == url


@pytest.mark.slow
def test_it_carries_on_when_the_server_comes_back(visit, serve_on_port):
    with serve_on_port() as server:
        page = visit(server.url)
        expect_status(page, "deadlock")
    paste(page, "Console.Write(6 * 7);")
    expect(page.locator("#headline")).to_have_text("The server does not answer")
    with serve_on_port(urlsplit(server.url).port):
        expect(page.locator(".output")).to_have_text("42")


@pytest.mark.parametrize("width", [390, 1024])
@pytest.mark.slow
def test_the_controls_stay_put_when_the_verdict_changes(visit, served, width):
    page = visit(served.url)
    page.set_viewport_size({"width": width, "height": 700})
    controls = page.locator(".host, .setting")
    expect_status(page, "deadlock")
    before = [control.bounding_box() for control in controls.all()]
    page.locator(".host", has_text="blazor").click()
    paste(page, "int x = ;")
    expect_status(page, "error")
    page.evaluate("scrollTo(0, 0)")
    assert [control.bounding_box() for control in controls.all()] == before


@pytest.mark.slow
def test_panes_can_be_resized_and_the_explanation_starts_at_its_top(visit, served):
    page = visit(served.url)
    page.set_viewport_size({"width": 1024, "height": 700})
    expect_status(page, "deadlock")
    explanation = page.locator("#explanation")
    height = explanation.bounding_box()["height"]
    assert height > 200
    gap = page.get_by_label("Resize the source and the explanation").bounding_box()
    page.mouse.move(gap["x"] + 50, gap["y"] + gap["height"] / 2)
    page.mouse.down()
    page.mouse.move(gap["x"] + 50, gap["y"] - 100)
    page.mouse.up()
    assert explanation.bounding_box()["height"] == pytest.approx(height + 100, abs=10)
    explanation.evaluate("pane => pane.scrollTop = 100")
    expect(explanation).to_have_js_property("scrollTop", 100)
    paste(page, DEADLOCK.replace("result", "text"))
    expect(explanation).to_have_js_property("scrollTop", 0)


def test_the_state_of_a_new_run_starts_at_its_output(visit, served):
    page = visit(served.url)
    page.set_viewport_size({"width": 1024, "height": 700})
    expect_status(page, "deadlock")
    page.locator("#state").evaluate("pane => pane.scrollTop = 100")
    expect(page.locator("#state")).to_have_js_property("scrollTop", 100)
    paste(page, example("lost-update").source)
    expect(page.locator("#state .output")).to_have_text("2")
    assert page.locator("#state").evaluate("pane => pane.scrollTop") == 0


def test_markup_stays_text_and_fits_a_phone(visit, visit_export, served):
    def check(page):
        expect_status(page, "exception")
        assert page.locator(".output").text_content() == MARKUP
        assert page.locator("#source .cm-line").first.text_content() == f"// {MARKUP}"
        expect(page.locator("img:not(.cm-widgetBuffer), b")).to_have_count(0)
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.locator("html").evaluate("html => html.scrollWidth") <= 360
        assert page.locator("#source").bounding_box()["width"] < 360

    check(visit_export(PRINTS_MARKUP))
    page = visit(served.url)
    paste(page, PRINTS_MARKUP)
    check(page)
