"""What the browser tests do with a page."""

from playwright.sync_api import expect

expect.set_options(timeout=60_000)

# People keep links, so this one has to open for ever.
KEPT_LINK = "#v=1&host=blazor&code=YXdhaXQgVGFzay5EZWxheSg1KTsKQ29uc29sZS5Xcml0ZSgiw6nwn5iAPz8_Pj4-Iik7"
KEPT_TEXT = 'await Task.Delay(5);\nConsole.Write("é😀???>>>");'


def expect_status(page, status):
    expect(page.locator("#verdict")).to_have_attribute("data-status", status)
    expect(page.locator("#stage")).not_to_have_attribute("aria-busy", "true")


def expect_source(page, text):
    lines = page.locator("#source .cm-line")
    expect(lines).to_have_text(text.split("\n"))
    assert lines.all_text_contents() == text.split("\n")


def paste(page, text):
    page.get_by_label("C# source").click()
    page.keyboard.press("ControlOrMeta+a")
    page.get_by_label("C# source").evaluate(
        """(editor, text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
        }""",
        text,
    )


def pick(page, example):
    page.get_by_label("Example").select_option(example)
    expect(page.locator("#stage")).to_have_attribute("aria-busy", "false")


def click_number(page, line):
    page.locator("#source .cm-gutterElement:visible").get_by_text(str(line), exact=True).click()
