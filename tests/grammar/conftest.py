from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def everything():
    """One file that uses nearly every construct of the language."""
    return Path(__file__).with_name("everything.cs").read_text("utf-8")
