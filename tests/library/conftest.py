import pytest
from greenlet import getcurrent

from movenext.library import catalog
from movenext.source.limits import DEFAULT_LIMITS


@pytest.fixture(scope="module")
def strand():
    """Lets library functions run on the test's own greenlet, outside any world."""
    catalog.load_core()
    current = getcurrent()
    current.limits, current.handlers, current.identities = DEFAULT_LIMITS, [], {}
    yield current
    del current.limits, current.handlers, current.identities
