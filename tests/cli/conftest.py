import pytest
from click.testing import CliRunner

from movenext.cli import cli


@pytest.fixture
def movenext():
    """Runs the command in this process, with `source` as its standard input."""

    def invoke(*arguments, source=None):
        return CliRunner().invoke(cli, arguments, source, catch_exceptions=False, prog_name="movenext")

    return invoke
