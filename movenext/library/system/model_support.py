"""What a model that is written in C# can do and a program cannot."""

from movenext.library.declaration import declare
from movenext.values.strand import NotModeled

model = declare("System", "internal static class Model")


@model.member("static Exception NotModeled(string what)")
def not_modeled(what: str) -> None:
    """Stops the run. It has a result only so that `throw Model.NotModeled(...)` can end a method."""
    raise NotModeled(what)
