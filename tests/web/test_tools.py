"""The playground's tabs."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import expect_status, paste, pick

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_diagram_fills_the_window_and_can_be_taken_away(visit, served):
    page = visit(served.url)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("tab", name="Diagrams").click()
    page.get_by_label("Kind of diagram").select_option("sequence")
    picture = page.get_by_alt_text("The sequence diagram")
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    page.get_by_label("Fill the window").click()
    assert picture.bounding_box()["width"] > 0.95 * page.viewport_size["width"]
    page.keyboard.press("Escape")
    for button, mark in [("Save SVG", b"<svg"), ("Save PNG", b"\x89PNG")]:
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        assert download.value.path().read_bytes().startswith(mark)
    page.get_by_role("button", name="Copy as Mermaid").click()
    expect(page.locator("#copied")).to_have_text("Copied")
    assert "sequenceDiagram" in page.evaluate("navigator.clipboard.readText()")
    paste(page, "int x = ;")
    expect(page.locator("#diagrams")).to_contain_text("Line 1: expected an expression")
    expect(page.get_by_role("button", name="Save SVG")).to_be_disabled()


def test_a_lost_update_is_found_and_stepped_through(visit, served):
    page = visit(served.url)
    pick(page, "lost-update")
    expect(page.locator(".finding h3")).to_have_text("data-race")
    page.get_by_role("tab", name="Explore").click()
    page.get_by_label("Search the schedules for").select_option("10")
    expect(page.locator(".results .output")).to_have_text(["2", "1"])
    page.get_by_label("Step through result 2").click()
    expect(page.locator("#which-run")).to_have_text("Result 2")
    sentences = []
    while page.locator("#next").get_attribute("aria-disabled") != "true":
        page.keyboard.press("e")
        sentences.append(page.locator("#sentence").text_content())
    assert sum(sentence.endswith("reads count, which is 0.") for sentence in sentences) == 2
    assert sum(sentence.endswith("overwrites count, which was 1.") for sentence in sentences) == 1
    expect(page.locator("#state .output")).to_have_text("1")


def test_a_load_test_shows_starvation_and_follows_the_fix(visit, served):
    page = visit(served.url)
    pick(page, "starvation")
    page.get_by_role("tab", name="Load test").click()
    expect(page.locator("#load .pill")).to_have_text("Bottleneck: the thread pool")
    expect(page.locator("#load img")).not_to_have_js_property("naturalWidth", 0)
    page.get_by_role("button", name="Apply fix").click()
    expect_status(page, "completed")
    expect(page.locator("#load .pill")).to_have_text("No bottleneck")


def test_a_stack_trace_is_read_against_the_source(visit, served):
    page = visit(served.url)
    paste(
        page, "namespace Shop;\nclass Cart\n{\n    async Task LoadAsync()\n    {\n        await Task.Yield();\n    }\n}"
    )
    page.get_by_role("tab", name="Stack").click()
    page.get_by_label("Stack trace").fill(
        "System.IO.IOException: no disk\n"
        "   at Shop.Cart.<LoadAsync>d__0.MoveNext() in C:\\Shop\\Cart.cs:line 6\n"
        "   at System.Runtime.CompilerServices.TaskAwaiter.ThrowForNonSuccess(Task task)"
    )
    expect(page.locator("#stack li")).to_have_text(["System.IO.IOException: no disk", "line 6Cart.LoadAsync"])
    page.locator("#stack").get_by_role("button", name="line 6").click()
    expect(page.locator("#source .cm-line.twin")).to_contain_text("await Task.Yield()")
