"""No command loses the user's text."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest

SOURCE = "await Task.Delay(1);"
GUIDE = f"```csharp\n{SOURCE}\n```\n\n<!-- movenext lower -->\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, owners and resource limits")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.cs", "b.cs", "pasted.html"):
        Path(name).write_text(SOURCE)
    Path("README.md").write_text("---\ntitle: Mine\n---\n")
    Path("package.json").write_text("{}")
    Path("App.razor").write_text("<!doctype html><title>Mine</title>")
    Path("guide.md").write_text(GUIDE)


def contents():
    return {path: path.read_bytes() for path in Path().iterdir()}


@contextmanager
def disk_full_after(size):
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize(
    "command",
    [
        "explain a.cs --html a.cs",
        "explain --html a.cs b.cs",
        "explain pasted.html --html pasted.html",
        "explain a.cs --html App.razor",
        "diagram a.cs --format mermaid -o a.cs",
        "diagram a.cs --format mermaid -o README.md",
        "diagram a.cs --kind timeline -o package.json",
    ],
)
def test_a_file_of_another_kind_is_not_replaced(movenext, command):
    before = contents()
    result = movenext(*command.split())
    assert (result.exit_code, contents()) == (2, before)
    assert "cannot write" in result.stderr


@posix_only
@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("command", ["diagram", "load"])
def test_a_link_is_judged_by_what_it_leads_to(movenext, command, link):
    link("b.cs", "link.svg")
    assert "is not an SVG" in movenext(command, "example:starvation-fixed", "-o", "link.svg").stderr
    assert Path("b.cs").read_text() == SOURCE


@pytest.mark.parametrize(
    "command",
    [
        "explain a.cs --html",
        "diagram a.cs --format mermaid -o",
        "diagram a.cs --format dot -o",
        "diagram a.cs --format svg -o",
        "diagram a.cs --kind timeline --format perfetto -o",
    ],
)
def test_earlier_output_is_replaced_under_any_name(movenext, command):
    Path("out.txt").touch()
    assert [movenext(*command.split(), "out.txt").exit_code for _ in range(2)] == [0, 0]
    assert Path("out.txt").read_bytes()


@posix_only
@pytest.mark.parametrize("command", ["explain a.cs --html pasted.html", "docs guide.md"])
def test_a_full_disk_leaves_the_old_file(movenext, command):
    os.link("guide.md", "twin.md")
    before = contents()
    with disk_full_after(200):
        result = movenext(*command.split())
    assert (result.exit_code, contents()) == (2, before)


@posix_only
def test_docs_keeps_hard_links(movenext):
    os.link("guide.md", "twin.md")
    movenext("docs", "guide.md")
    assert "MoveNext" in Path("twin.md").read_text()


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give a file away")
def test_docs_keeps_the_owner(movenext):
    os.chown("guide.md", 1234, 5678)
    assert "Refreshed" in movenext("docs", "guide.md").stdout
    assert (os.stat("guide.md").st_uid, os.stat("guide.md").st_gid) == (1234, 5678)
