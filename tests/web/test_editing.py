"""Typing in the playground, and taking it back."""

import pytest
from playwright.sync_api import expect

from movenext.examples import example
from tests.web.pages import expect_source, expect_status, paste, pick

pytestmark = [pytest.mark.browser, pytest.mark.slow]

DEADLOCK = example("ui-deadlock").source


@pytest.fixture
def page(visit, served):
    page = visit(served.url)
    expect_status(page, "deadlock")
    return page


def test_enter_and_tab_indent_and_keep_the_focus(page):
    page.get_by_label("C# source").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("Delete")
    expect(page.locator("#headline")).to_contain_text("Paste some C#")
    expect(page.locator("#state *, #lanes *")).to_have_count(0)
    page.keyboard.type("if (true)\n{\nConsole.Write(1);\n}\n")
    for key in ("Tab", "Tab", "Shift+Tab", "Space"):
        page.keyboard.press(key)
    page.keyboard.type("Console.Write(2);")
    expect_source(page, "if (true)\n{\n    Console.Write(1);\n}\n     Console.Write(2);")
    expect(page.locator(".output")).to_have_text("12")


def test_composed_text_survives_an_answer_in_the_middle_of_it(page):
    paste(page, 'Console.Write("");')
    for _ in range(3):
        page.keyboard.press("ArrowLeft")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "ni", "selectionStart": 2, "selectionEnd": 2})
    expect(page.locator(".output")).to_have_text("ni")
    keyboard.send("Input.insertText", {"text": "你好"})
    expect(page.locator(".output")).to_have_text("你好")


def test_typing_a_fix_a_setting_and_an_example_are_undone_in_turn(page):
    page.get_by_role("button", name="Apply fix").dblclick()
    expect_status(page, "completed")
    fixed = "\n".join(page.locator("#source .cm-line").all_text_contents())
    assert "= await LoadDataAsync();" in fixed
    page.get_by_label("Debug").check()
    pick(page, "lost-update")
    expect(page.get_by_label("Debug")).not_to_be_checked()
    page.get_by_label("C# source").click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type("count")
    page.keyboard.press("ControlOrMeta+z")
    expect_source(page, example("lost-update").source)
    page.keyboard.press("ControlOrMeta+z")
    expect_source(page, fixed)
    expect(page.get_by_label("Debug")).to_be_checked()
    page.keyboard.press("Escape")
    page.keyboard.press("ControlOrMeta+z")
    expect(page.get_by_label("Debug")).not_to_be_checked()
    page.keyboard.press("ControlOrMeta+z")
    expect_source(page, DEADLOCK)


def test_a_fix_is_applied_once_and_can_be_taken_back(page):
    apply = page.get_by_role("button", name="Apply fix").bounding_box()
    page.mouse.move(apply["x"] + apply["width"] - 10, apply["y"] + apply["height"] / 2)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect_status(page, "completed")
    expect(page.get_by_role("button", name="Undo fix")).to_be_visible()
    page.get_by_role("button", name="Undo fix").click()
    expect_source(page, DEADLOCK)
    page.get_by_role("button", name="Apply fix").click()
    expect_status(page, "completed")
    page.go_back()
    expect_source(page, DEADLOCK)


@pytest.mark.parametrize("before", ['var s = "😀😀😀";', "var\u200b\u200b s = 1;", "var s = new List&lt;int&gt;();"])
def test_the_mark_is_on_the_mistake(page, before):
    paste(page, f"{before} await Task.Dealy(1);")
    expect(page.locator(".mistake")).to_have_text("Dealy")


def test_a_guess_is_turned_by_a_click_and_follows_its_code(page):
    paste(
        page,
        "void Show_Click(object sender, EventArgs e)\n{\n    if (!_cache.IsFresh)\n        LoadAsync().Wait();\n}\n"
        "async Task LoadAsync() => await Task.Delay(1);",
    )
    expect_status(page, "possible")
    expect(page.locator("#coverage")).to_have_text("Ran 2 of 2 awaits and waits")
    expect(page.locator("#headline code")).to_have_text("_cache.IsFresh")
    page.get_by_role("button", name="_cache.IsFresh is false").click()
    expect(page.locator("#assumed")).to_have_text("_cache.IsFresh is true")
    expect(page.locator("#source .unreached").first).to_have_text("4")
    page.get_by_label("C# source").click()
    page.keyboard.press("ControlOrMeta+Home")
    page.keyboard.press("Enter")
    expect(page.locator("#source .unreached").first).to_have_text("5")
    page.keyboard.press("ControlOrMeta+z")
    expect(page.locator("#source .unreached").first).to_have_text("4")
    page.reload()
    for part in ("#assumed", "#explanation"):
        page.locator(part).get_by_role("button", name="_cache.IsFresh is true").click()
        expect_status(page, "possible")
        expect(page.locator("#assumed")).to_be_hidden()
        page.get_by_role("button", name="_cache.IsFresh is false").click()
