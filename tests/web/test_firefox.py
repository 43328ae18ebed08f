"""Typing and stepping in Firefox, driven through Marionette, which alone can reach its input method."""

import shutil

import pytest

from tests.web.pages import KEPT_LINK

pytestmark = [pytest.mark.browser, pytest.mark.slow]

# What an input method does: it shows a draft, and then commits other text in its place.
COMPOSE = """
const [text, commits] = arguments;
window.ime ??= Cc["@mozilla.org/text-input-processor;1"].createInstance(Ci.nsITextInputProcessor);
ime.beginInputTransactionForTests(window);
if (commits) return ime.commitCompositionWith(text);
ime.setPendingCompositionString(text);
ime.appendClauseToPendingComposition(text.length, ime.ATTR_RAW_CLAUSE);
ime.setCaretInPendingComposition(text.length);
ime.flushPendingComposition();
"""


@pytest.fixture(scope="module")
def firefox(missing_tool, tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        missing_tool("there is no `firefox-esr` or `firefox` on PATH")
    from marionette_driver.marionette import Marionette

    folder = tmp_path_factory.mktemp("firefox")
    browser = Marionette(
        bin=program,
        port=0,
        headless=True,
        app_args=["--remote-allow-system-access"],
        workspace=str(folder),
        gecko_log=str(folder / "gecko.log"),
    )
    browser.start_session()
    browser.set_window_rect(width=1280, height=900)
    yield browser
    browser.quit(in_app=False, clean=True)


def expect_text(firefox, selector, text):
    from marionette_driver import Wait

    def found(_):
        return firefox.execute_script("return document.querySelector(arguments[0])?.innerText ?? ''", [selector])

    Wait(firefox, timeout=90).until(lambda _: text in found(_), message=f"{selector} lacks {text!r}")


def press(firefox, keys, holding=None):
    actions = firefox.actions.sequence("key", "keyboard")
    if holding:
        actions.key_down(holding).send_keys(keys).key_up(holding).perform()
    else:
        actions.send_keys(keys).perform()


def compose(firefox, text, commits):
    with firefox.using_context("chrome"):
        firefox.execute_script(COMPOSE, [text, commits])


def test_typing_composing_undoing_and_stepping(firefox, served):
    from marionette_driver.keys import Keys

    firefox.navigate(served.url)
    expect_text(firefox, "#headline", "Deadlocks")
    firefox.find_element("css selector", "#source .cm-content").click()
    press(firefox, "a", holding=Keys.CONTROL)
    press(firefox, Keys.ENTER.join(["if (true)", "{", "await Task.Yield();", 'Console.Write("");', "}"]))
    expect_text(firefox, "#source .cm-content", 'if (true)\n{\n    await Task.Yield();\n    Console.Write("");\n}')
    press(firefox, Keys.ARROW_LEFT * 5)
    compose(firefox, "ni", commits=False)
    expect_text(firefox, ".output", "ni")
    compose(firefox, "你好", commits=True)
    expect_text(firefox, "#source .cm-content", 'Console.Write("你好");')
    expect_text(firefox, ".output", "你好")
    press(firefox, Keys.ESCAPE + Keys.HOME + Keys.ARROW_RIGHT)
    expect_text(firefox, "#position", "step 2 of")
    firefox.find_element("xpath", "//*[@id='source']//*[contains(@class, 'cm-gutterElement') and text()='3']").click()
    expect_text(firefox, "#lowered .cm-line.current", "Task.Yield()")
    press(firefox, "z", holding=Keys.CONTROL)
    expect_text(firefox, "#source .cm-content", 'Console.Write("");')


def test_the_static_site_lowers_a_kept_link(firefox, site):
    firefox.navigate(site[1] + KEPT_LINK)
    expect_text(firefox, "#lowered", "struct MainStateMachine")
    if firefox.execute_script("return 'Suspending' in WebAssembly", sandbox=None):
        expect_text(firefox, ".output", "é😀???>>>")
    else:
        expect_text(firefox, "#subline", "needs a browser with JavaScript Promise Integration")
