import re

import pytest
from playwright.sync_api import expect

from movenext.examples import example
from movenext.pipeline import Snippet
from movenext.views.web.page import export

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)

DEADLOCK = example("ui-deadlock").source
MARKUP = "</script><img src=x onerror=alert(1)><b>[bold]{{ 7 * 7 }}\x1b[31m"
PRINTS_MARKUP = f'// {MARKUP}\nvar text = "{MARKUP}";\nawait Task.Yield();\nConsole.Write(text);\nthrow new(text);'
# People keep links, so this one has to open for ever.
KEPT_LINK = "#v=1&host=blazor&code=YXdhaXQgVGFzay5EZWxheSg1KTsKQ29uc29sZS5Xcml0ZSgiw6nwn5iAPz8_Pj4-Iik7"


@pytest.fixture
def visit(browser):
    """Opens a page, which must log nothing and ask for nothing outside its own address."""
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    complaints, requests, homes = [], [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("request", lambda request: requests.append(request.url))

    def visit(url, fragment=""):
        homes.append(url)
        page.goto(url + fragment)
        return page

    yield visit
    page.close()
    assert complaints == []
    assert [url for url in requests if not url.startswith((*homes, "data:"))] == []


@pytest.fixture
def visit_export(visit, tmp_path):
    def visit_export(source):
        path = tmp_path / "page.html"
        path.write_text(export(Snippet(source)), "utf-8")
        return visit(path.as_uri())

    return visit_export


def expect_status(page, status):
    expect(page.locator("#verdict")).to_have_attribute("data-status", status)


def step_through_the_deadlock(page):
    position, current = page.locator("#position"), page.locator("#source .current")
    expect_status(page, "deadlock")
    expect(page.locator(".cycle li").first).to_contain_text("the UI thread is blocked")
    page.get_by_label("Go to the start").click()
    expect(page.locator(".cycle")).to_have_count(0)
    page.get_by_label("Step forward").click()
    page.keyboard.press("ArrowRight")
    expect(position).to_contain_text("step 3 of")
    page.get_by_label("Step back").click()
    expect(position).to_contain_text("step 2 of")
    page.locator("#source .number").nth(9).click()
    expect(current).to_contain_text("await repository.ReadAsync()")
    expect(page.locator("#lowered .current")).to_contain_text("repository.ReadAsync()")
    expect(page.locator("#state")).to_contain_text("running, state -1")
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


def test_paste_verdict_step_back_and_fix(visit, served):
    page = visit(served.url, KEPT_LINK)
    text = page.get_by_label("C# source")
    expect(text).to_have_value('await Task.Delay(5);\nConsole.Write("é😀???>>>");')
    expect(page.locator(".output")).to_have_text("é😀???>>>")
    expect(page.locator("#host-blazor")).to_be_checked()
    assert page.url == served.url + KEPT_LINK

    page.get_by_role("button", name="Infer").click()
    text.fill(DEADLOCK)
    step_through_the_deadlock(page)
    page.get_by_role("button", name="Infer").click()
    expect_status(page, "deadlock")

    page.get_by_role("button", name="Apply fix").click()
    expect_status(page, "completed")
    expect(text).to_have_value(re.compile(r"= await LoadDataAsync\(\);"))
    page.get_by_role("button", name="Undo fix").click()
    expect_status(page, "deadlock")
    expect(text).to_have_value(DEADLOCK)
    page.go_back()
    expect_status(page, "completed")
    page.reload()
    expect(text).to_have_value(re.compile("async void"))


def test_examples_twins_diagrams_and_errors(visit, served):
    page = visit(served.url)
    page.get_by_label("Example").select_option("state-machine")
    expect_status(page, "completed")
    page.locator("#source .line").nth(10).hover(force=True)
    expect(page.locator("#lowered .twin", has_text="Task.Delay(100)")).to_have_count(1)
    page.locator("#lowered .line", has_text="fruit.Length").hover()
    expect(page.locator("#source .twin")).to_have_text("return fruit.Length;")

    page.get_by_role("tab", name="States").click()
    expect(page.locator("#diagram img")).not_to_have_js_property("naturalWidth", 0)

    page.get_by_label("C# source").fill("int x = 1;\n")
    page.keyboard.type("  await Task.Dealy(x);\n")
    expect(page.locator("#source .wrong")).to_have_text("await Task.Dealy(x);")
    expect(page.get_by_label("C# source")).to_have_value("int x = 1;\n  await Task.Dealy(x);\n  ")
    expect(page.locator("#diagram")).to_contain_text("No diagram")

    page.get_by_role("tab", name="Lowered code").click()
    page.get_by_label("C# source").fill("int sum = 0;\nfor (int i = 0; i < 1000; i++) sum += i;\nConsole.Write(sum);")
    expect(page.locator(".output")).to_have_text("499500")

    page.get_by_label("C# source").fill("")
    expect(page.locator("#headline")).to_contain_text("Paste some C#")
    expect(page.locator("#state *, #lanes *, #lowered .line")).to_have_count(0)

    for fragment, reason in [("#v=2&code=", "another version"), ("#v=1&code=%", "damaged")]:
        page.goto(served.url + fragment)
        expect(page.locator("#subline")).to_contain_text(reason)


def test_the_exported_file_steps_and_switches_host(visit_export):
    step_through_the_deadlock(visit_export(DEADLOCK))


def test_markup_stays_text_and_fits_a_phone(visit, visit_export, served):
    def check(page):
        expect_status(page, "exception")
        assert page.locator(".output").text_content() == MARKUP
        assert page.locator("#source .line").first.text_content() == f"// {MARKUP}"
        expect(page.locator("img, b")).to_have_count(0)
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.locator("html").evaluate("html => html.scrollWidth") == 360
        assert page.locator("#source").bounding_box()["width"] < 360

    check(visit_export(PRINTS_MARKUP))
    page = visit(served.url)
    page.get_by_label("C# source").fill(PRINTS_MARKUP)
    check(page)
