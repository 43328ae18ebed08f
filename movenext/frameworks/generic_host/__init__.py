"""The generic host: hosted services, and the scopes of dependency injection."""

import re

from movenext.frameworks.framework import Call, Framework, Lifecycle
from movenext.frameworks.signatures import methods_of, undeclared_bases
from movenext.semantics.standins import words
from movenext.semantics.symbols import Method
from movenext.source.paste import Paste

_START_AND_STOP = ("StartAsync", "StopAsync")
_RUNS = words("Run RunAsync RunConsoleAsync")
_MAKES_A_HOST = words("Build CreateBuilder CreateSlimBuilder CreateDefaultBuilder CreateApplicationBuilder")
_HOST = re.compile("(?i)I?(Web)?(App|Application|Host|HostBuilder)")


class GenericHost(Framework):
    roles = ("generic_host.scopes:PROVIDER", "generic_host.scopes:SCOPE_FACTORY")
    service_requests = frozenset({"GetService", "GetRequiredService", "Resolve"})
    lifetimes = {"Singleton": "singleton", "Scoped": "scoped", "Transient": "transient", "HostedService": "singleton"}

    def why_it_calls(self, method: Method, paste: Paste) -> str | None:
        is_hosted = method.name in _START_AND_STOP and "IHostedService" in undeclared_bases(method)
        return "the host starts and stops a hosted service" if is_hosted else None

    def lifecycle(self, method: Method, paste: Paste) -> Lifecycle | None:
        if self.why_it_calls(method, paste):
            methods = [each for each in methods_of(method.container) if each.name in _START_AND_STOP]
            return Lifecycle("generic_host.services:start_and_stop", methods)
        if method.name == "ExecuteAsync" and "BackgroundService" in undeclared_bases(method):
            return Lifecycle("generic_host.services:execute", [method])
        return None

    def starts_a_host(self, calls: list[Call]) -> bool:
        names = {call.site.name for call in calls}
        makes_one = not names.isdisjoint(_MAKES_A_HOST)
        runs = (call for call in calls if call.site.name in _RUNS)
        return "AddHostedService" in names or any(makes_one or _HOST.fullmatch(call.receiver_type) for call in runs)
