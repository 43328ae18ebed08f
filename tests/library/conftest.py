import pytest

import movenext.binding  # noqa: F401 (it compiles the models that some signatures name)
from movenext.library import catalog
from movenext.source.limits import DEFAULT_LIMITS
from movenext.values.strand import CURRENT, Strand


@pytest.fixture(scope="module")
def strand():
    """Lets library functions run outside any world."""
    catalog.load_core()
    current = Strand()
    current.limits, current.frames, current.handlers, current.identities = DEFAULT_LIMITS, [], [], {}
    token = CURRENT.set(current)
    yield current
    CURRENT.reset(token)
