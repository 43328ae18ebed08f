import pytest

import movenext
from tests.generated.random_programs import SAMPLE_OUTPUT, sample


@pytest.mark.parametrize("debug", [False, True], ids=["release", "debug"])
def test_random_methods_print_what_they_print_on_dotnet(debug):
    assert movenext.run(sample(), debug=debug).stdout.splitlines() == SAMPLE_OUTPUT.read_text("utf-8").splitlines()
