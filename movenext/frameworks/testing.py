"""xunit, NUnit and MSTest."""

from movenext.frameworks.framework import Call, Framework
from movenext.semantics.standins import words
from movenext.semantics.symbols import Method
from movenext.source.paste import Paste

_OF_NUNIT = words("Test TestCase TestCaseSource")
_OF_XUNIT = words("Fact Theory")
_ATTRIBUTES = _OF_NUNIT | _OF_XUNIT | {"TestMethod"}


def is_test(method: Method) -> bool:
    return not _ATTRIBUTES.isdisjoint(method.attributes)


def may_be_awaited_as_void(method: Method) -> bool:
    """Up to version 2, xunit waits for an async void test."""
    return not _OF_XUNIT.isdisjoint(method.attributes)


class Testing(Framework):
    def why_it_calls(self, method: Method, paste: Paste) -> str | None:
        return "it is a test" if is_test(method) else None

    def returns_no_task(self, call: Call) -> bool:
        """Up to version 4, NUnit's async assertions wait for their delegate and return the exception."""
        waits = call.site.path.endswith(("Assert.ThrowsAsync", "Assert.CatchAsync", "Assert.DoesNotThrowAsync"))
        return waits and not _OF_NUNIT.isdisjoint(call.attributes)

    def harm_of_async_void(self, method: Method, names: set[str]) -> str | None:
        harm = "NUnit and MSTest do not run an async void test, and xunit 3 fails it."
        return harm if is_test(method) else None
