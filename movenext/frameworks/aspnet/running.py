"""A request in classic ASP.NET."""

from movenext.frameworks.running import Runner
from movenext.runtime.contexts import ASPNET_CONTEXT, SerialContext
from movenext.runtime.hosts import Host, Request
from movenext.runtime.world import World


class RequestHost(Host):
    """A context for each request, and the pool of .NET Framework."""

    name = "aspnet"

    def __init__(self, world: World) -> None:
        super().__init__(world)
        world.pool.injection.compensates = False

    def _dispatch(self, request: Request) -> None:
        context = SerialContext(ASPNET_CONTEXT, "the request context")
        context.enqueue(request, "posted: a request runs in its own context")


class AspNetRunner(Runner):
    host = RequestHost
