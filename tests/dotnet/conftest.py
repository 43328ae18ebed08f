import shutil

import pytest

from tests.dotnet.real_dotnet import Dotnet


@pytest.fixture(scope="session")
def dotnet(tmp_path_factory):
    if shutil.which("dotnet") is None:
        pytest.skip("there is no `dotnet` on PATH")
    return Dotnet(tmp_path_factory.mktemp("dotnet"))
