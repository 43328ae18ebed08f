"""The hooks through which a run asks its framework."""

from movenext.runtime.hosts import ConsoleHost, Host


class Runner:
    """A framework's part in one run. As it stands, that of a console application."""

    host: type[Host] = ConsoleHost
