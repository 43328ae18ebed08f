"""A request in ASP.NET Core."""

from movenext.frameworks.running import Runner
from movenext.runtime.hosts import Host


class AspNetCoreRunner(Runner):
    host = Host
