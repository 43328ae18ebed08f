import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from movenext.cli import cli
from movenext.commands import directives
from movenext.views.markdown.document import END, Document, fenced

FENCE = '```csharp\nConsole.WriteLine("hi");\n```\n'
RUN = "<!-- movenext run -->\n"
BLOCK = f"```text\nhi\nCompleted on console at 0 ms of modeled time.\n```\n{END}\n"
PAGE = Path("page.md")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")


def docs(*arguments, **settings):
    return CliRunner().invoke(cli, ["docs", *map(str, arguments)], catch_exceptions=False, **settings)


def refreshed(text, **settings):
    PAGE.write_bytes(text if isinstance(text, bytes) else text.encode())
    result = docs(PAGE, **settings)
    assert result.exit_code == 0, result.output
    once = PAGE.read_bytes()
    assert docs(PAGE).output == docs(PAGE, "--check").output == ""
    assert PAGE.read_bytes() == once
    return once if isinstance(text, bytes) else once.decode()


def refused(text):
    PAGE.write_bytes(text.encode())
    result = docs(PAGE)
    assert (result.exit_code, PAGE.read_bytes()) == (2, text.encode())
    return result.stderr


def link(name, target):
    try:
        Path(name).symlink_to(target)
    except OSError:
        pytest.skip("this account cannot make links")


def test_a_block_is_added_and_later_replaced():
    assert refreshed(f"{FENCE}{RUN}After.  \n") == f"{FENCE}{RUN}{BLOCK}After.  \n"
    assert refreshed(FENCE + RUN + BLOCK.replace("hi", "old")) == FENCE + RUN + BLOCK


@pytest.mark.parametrize("ending", [b"\r\n", b"\r"])
def test_every_other_byte_stays(ending):
    before = b"\xef\xbb\xbf" + (FENCE + RUN).encode().replace(b"\n", ending)
    after = b"caf\xe9 \x0c\t\n\xe2\x80\xa8no newline"
    assert refreshed(before + after) == before + BLOCK.encode().replace(b"\n", ending) + after


def test_a_directive_on_a_last_line_without_a_newline():
    assert refreshed(FENCE + RUN.rstrip()) == FENCE + RUN + BLOCK.rstrip()


@pytest.mark.parametrize(("first", "margin"), [("> ", "> "), ("1. ", "   "), ("> - ", ">   ")])
def test_a_block_stays_inside_its_quote_or_list_item(first, margin):
    block = "".join(margin + line for line in BLOCK.splitlines(keepends=True))
    assert refreshed(f"{FENCE}\n{first}{RUN}") == f"{FENCE}\n{first}{RUN}{block}"


@pytest.mark.parametrize(
    "text",
    [f"````md\n{FENCE}{RUN}````\n", f"{FENCE}\n    {RUN}", f"{FENCE}Write `{RUN.strip()}`.\n", f"<pre>\n{RUN}</pre>\n"],
)
def test_a_directive_in_code_is_only_text(text):
    assert refreshed(text) == text


def test_output_cannot_close_its_fence_or_act_as_a_directive():
    text = refreshed(f'````cs\nConsole.WriteLine("```\\n{END}\\n{RUN.strip()}");\n````\n{RUN}')
    assert [token.type for token in MarkdownIt().parse(text)] == ["fence", "html_block", "fence", "html_block"]


def test_output_with_a_carriage_return_and_no_last_newline_keeps_its_margin():
    page = refreshed('> ```cs\n> Console.Write("10%\\r20%");\n> ```\n> ' + RUN)
    assert "> 10%\n> 20%\n> Completed" in page


def test_generated_code_is_not_the_next_directives_source():
    text = refreshed("```c#\nawait Task.Delay(7);\n```\n<!-- movenext lower -->\n<!-- movenext diagram -->\n")
    assert "```csharp\n" in text and "```mermaid\n" in text and "await Task.Delay(7)" in text.partition("```mermaid")[2]


def test_a_block_is_what_the_command_prints_at_any_width():
    directive = "<!-- movenext explain example:ui-deadlock\n  --host aspnet --assume 'repository.ReadAsync=250ms' -->\n"
    text = refreshed(directive, env={"COLUMNS": "45"})
    arguments = ["explain", "example:ui-deadlock", "--host", "aspnet", "--assume", "repository.ReadAsync=250ms"]
    printed = CliRunner().invoke(cli, arguments, env={"COLUMNS": "100"}).output
    assert text == directive + "\n".join([*map(str.rstrip, fenced("text", printed)), END, ""])


def test_paths_start_from_the_markdown_file_and_folders_are_searched():
    for name in ("docs/deep", "docs/.hidden", "docs/node_modules"):
        Path(name).mkdir(parents=True)
        Path(name, "a.md").write_text("<!-- movenext run '../my code.cs' -->\n")
    Path("docs/my code.cs").write_text('Console.WriteLine("hi");')
    assert docs("docs").output == f"Refreshed {Path('docs/deep/a.md')}\n"
    assert Path("docs/deep/a.md").read_text().endswith(BLOCK)


def test_check_prints_a_diff_and_writes_nothing():
    PAGE.write_text(stale := FENCE + RUN + BLOCK.replace("hi", "old"))
    result = docs(PAGE, "--check")
    assert (result.exit_code, PAGE.read_text()) == (1, stale)
    assert "\n-old\n+hi\n" in result.stdout


def test_a_picture_is_written_beside_the_page_and_checked():
    text = refreshed(f"{FENCE}<!-- movenext diagram --kind timeline -o 'my pictures/t.svg' -->\n")
    assert "![The top-level statements on console: threads over time](my%20pictures/t.svg)\n" in text
    picture = Path("my pictures/t.svg")
    picture.write_bytes(picture.read_bytes().replace(b"0 ms", b"1 ms"))
    assert docs(PAGE, "--check").exit_code == 1


@pytest.mark.parametrize(
    ("directive", "message"),
    [
        ("serve", "a directive runs one of diagram, lower, explain, run"),
        ("", "a directive runs one of"),
        ("run --colour", "No such option"),
        ("run --help", "No such option"),
        ("run --host moon", "'moon' is not one of"),
        ("run 'open", "no closing quotation"),
        ("run --check", "--check cannot be used"),
        ("explain --html page.html", "--html cannot be used"),
        ("run missing.cs", "there is no file missing.cs"),
        ("run page.md", "not a .cs file"),
        ("run example:nothing", "there is no example named"),
        ("run ../outside.cs", "outside the current folder"),
        ("run --entry Nowhere", "Nowhere"),
        ("diagram --kind sequence --format dot", "cannot be drawn as dot"),
        ("diagram --kind timeline", "add -o NAME.svg"),
        ("diagram -o ../outside.svg", "outside the current folder"),
        ("diagram --format svg -o page.md", "relative path of an .svg or .png file"),
        ("diagram -o logo.svg", "was not drawn by movenext"),
        ("run --> and more <!--", "nothing may follow"),
    ],
)
def test_a_bad_directive_is_reported_at_its_line(directive, message):
    Path("../outside.cs").write_text("Console.WriteLine(1);")
    Path("logo.svg").write_text("<svg/>")
    report = refused(f"{FENCE}{RUN}\n<!-- movenext {directive} -->\n")
    assert report.startswith("page.md:6:1: ") and message in report
    assert sorted(os.listdir()) + sorted(os.listdir("..")) == ["logo.svg", "page.md", "outside.cs", "project"]


@pytest.mark.parametrize(
    ("text", "report"),
    [
        (f"Text\n\n> ```cs\n> int a = 1;\n> int b = ;\n> ```\n\n{RUN}", "page.md:5:11: "),
        (RUN, "page.md:1:1: there is no C# fence"),
        (f"{FENCE}{END}\n", "page.md:4:1: this ends a generated block"),
        (f"{FENCE}{RUN}\nMine.\n\n{BLOCK}", "page.md:6:1: this is not generated"),
        (f"{FENCE}{RUN}Mine.\n{END}\n", "page.md:5:1: this is not generated"),
        (f"{FENCE}{RUN}![Drawn](a.svg)\nMy caption.\n{END}\n", "page.md:6:1: this is not generated"),
        (f"{FENCE}{RUN}[mine]: notes.md\n{BLOCK}", "page.md:5:1: this is not generated"),
        (f"{FENCE}<details>\n{RUN}", "page.md:5:1: this comment is part of the HTML"),
        ("\n<!-- movenext lower bad.cs -->\n", "page.md:2:1: bad.cs:2:9: "),
    ],
)
def test_a_mistake_is_reported_where_it_stands(text, report):
    Path("bad.cs").write_text("\nint b = ;")
    assert refused(text).startswith(report)


def test_two_directives_cannot_fight_over_a_picture():
    text = f"{FENCE}<!-- movenext diagram -o a.svg -->\n<!-- movenext diagram --kind timeline -o a.svg -->\n"
    assert "another directive draws a different picture" in refused(text)
    assert not Path("a.svg").exists()


def test_a_bad_file_does_not_stop_the_others():
    Path("a.md").write_text(RUN)
    Path("b.md").write_text(FENCE + RUN)
    assert docs(".").exit_code == 2
    assert Path("b.md").read_text() == FENCE + RUN + BLOCK


def test_links_do_not_lead_out_of_the_folder():
    Path("../outside.cs").write_text("Console.WriteLine(1);")
    Path("../outside.md").write_text(FENCE + RUN)
    link("code.cs", "../outside.cs")
    link("up", "..")
    link("linked.md", "../outside.md")
    assert "outside the current folder" in refused("<!-- movenext run code.cs -->\n")
    assert "outside the current folder" in refused(f"{FENCE}<!-- movenext diagram -o up/a.svg -->\n")
    assert [docs(path).exit_code for path in ("linked.md", "../outside.md", "up")] == [2, 2, 2]
    assert Path("../outside.md").read_text() == FENCE + RUN


def test_a_link_stays_a_link_and_the_mode_is_kept():
    PAGE.write_text(FENCE + RUN)
    PAGE.chmod(0o640)
    mode = PAGE.stat().st_mode
    link("alias.md", PAGE)
    assert docs("alias.md").exit_code == 0
    assert Path("alias.md").is_symlink() and (PAGE.read_text(), PAGE.stat().st_mode) == (FENCE + RUN + BLOCK, mode)


def test_a_read_only_file_is_not_replaced():
    PAGE.write_text(FENCE + RUN)
    PAGE.chmod(0o444)
    result = docs(PAGE)
    assert (result.exit_code, PAGE.read_text(), "it is read-only" in result.stderr) == (2, FENCE + RUN, True)


def test_an_edit_saved_while_the_blocks_are_made_is_kept(monkeypatch):
    def save_an_edit(*_):
        PAGE.write_text("Edited.")
        return directives.Block([])

    monkeypatch.setattr(directives, "block_of", save_an_edit)
    PAGE.write_text(FENCE + RUN)
    assert (docs(PAGE).exit_code, PAGE.read_text()) == (2, "Edited.")


def test_a_failed_write_leaves_the_file_whole(monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "replace", fail)
    assert "No space left" in refused(FENCE + RUN)
    assert os.listdir() == ["page.md"]


PIECES = st.sampled_from(
    [RUN, FENCE, f"> {RUN}", f"- {RUN}", "text\n", "\n", "\r\n", "# Head\r", "- item\n", "```\n", "\x0b\n"]
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(PIECES, max_size=10), st.text("`a \n<!->", max_size=12))
def test_filling_blocks_only_inserts_and_is_idempotent(pieces, output):
    def filled(data):
        document = Document(data)
        return document.with_blocks(dict.fromkeys(document.directives, fenced("text", output)))

    original = "".join(pieces).encode()
    once = filled(original)
    assert filled(once) == once
    document = Document(once)
    added = {index for each in document.directives for index in range(each.owned.start, each.owned.stop + 1)}
    assert "".join(line for index, line in enumerate(document.lines) if index not in added).encode() == original


@pytest.mark.parametrize("nearer", ["```\nConsole.WriteLine(2);\n```\n", "    Console.WriteLine(2);\n"])
def test_code_of_no_language_just_above_a_directive_is_ambiguous(nearer):
    assert "the code on line 5 is nearer than the C# fence" in refused(f"{FENCE}\n{nearer}\n{RUN}")
    assert refreshed(f"{nearer}\n{FENCE}\n```text\noutput\n```\n{RUN}").endswith(BLOCK)


def test_a_png_is_drawn_with_its_title_and_redrawn_only_when_it_is_stale():
    page = refreshed(f"{FENCE}<!-- movenext diagram --kind timeline --title 'Says hi' --with-source -o hi.png -->\n")
    assert "![Says hi](hi.png)" in page and Path("hi.png").read_bytes().startswith(b"\x89PNG")
    PAGE.write_text(page.replace('"hi"', '"ho"'))
    assert "hi.png: the picture is stale" in docs(PAGE, "--check").output
    Path("hi.png").write_bytes(b"\x89PNG of the author's own")
    assert "hi.png was not drawn by movenext" in refused(page)
