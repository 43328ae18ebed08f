"""The methods of one object, for a framework to call in its own order."""

from movenext.library.standins.callbacks import invoke
from movenext.semantics.symbols import Method
from movenext.values.objects import Delegate, Value


class Methods:
    ENTRY = ""
    """The name under which the entry point is called, where it is not one of the lifecycle's own."""

    def __init__(self, methods: dict[str, tuple[Method, Delegate]]) -> None:
        self._methods = methods
        self.names = list(methods)

    def call(self, name: str, *arguments: Value) -> Value:
        """Calls the named method, if the class has one. Arguments that are not given are made up."""
        if name not in self._methods:
            return None
        method, delegate = self._methods[name]
        return invoke(delegate, arguments, (each.name for each in method.parameters))
