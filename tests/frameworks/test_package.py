import re
from pathlib import Path

import movenext
from movenext import frameworks
from movenext.options import HOST_NAMES

PACKAGE = Path(movenext.__file__).parent
NAMES = "StateHasChanged|DbContext|InvokeRequired|HttpContext|ControllerBase|MonoBehaviour|BackgroundService"


def test_no_other_package_names_a_framework():
    outside = (path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0] != "frameworks")
    found = {path.relative_to(PACKAGE).as_posix(): re.findall(NAMES, path.read_text("utf-8")) for path in outside}
    assert len(found) > 100
    assert {path: names for path, names in found.items() if names} == {}


def test_every_runner_is_for_its_frameworks_host():
    assert all(each.new_runner().host.name == each.host for each in frameworks.APPLICATIONS.values())
    assert [frameworks.named(host).host for host in HOST_NAMES] == list(HOST_NAMES)


def test_the_docs_list_every_framework():
    page = (Path(__file__).parents[2] / "docs" / "frameworks.md").read_text("utf-8")
    assert [name for name in frameworks.APPLICATIONS if f"`{name}`" not in page] == []
