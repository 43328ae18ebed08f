"""A service provider, and the scope whose end disposes what it has given out."""

from movenext.library.standins.roles import Role
from movenext.library.standins.uses import Use
from movenext.library.standins.values import StandInValue, disclose, record_misuse
from movenext.runtime.waitable import current_world
from movenext.source.text import NOWHERE
from movenext.values.exceptions import OBJECT_DISPOSED, ExceptionObject, Thrown
from movenext.values.objects import Value

_MAKE_A_SCOPE = ("CreateScope", "CreateAsyncScope")
_RESOLVE = ("GetService", "GetRequiredService")


class _ScopeFactory(Role):
    """The scope factory, which is a singleton and so outlives every request."""

    name = "scope-factory"
    types = "IServiceScopeFactory"
    names = r"(?i:\w*scopeFactory)|Services"

    def act(self, use: Use) -> Value:
        result = use.proceed()
        if isinstance(result, StandInValue) and use.calls(*_MAKE_A_SCOPE):
            result.role = PROVIDER
        return result


class _Provider(_ScopeFactory):
    name = "service-provider"
    types = "IServiceProvider"
    names = "(?i:serviceProvider)"
    parts = "ServiceProvider"
    is_scoped = True

    def act(self, use: Use) -> Value:
        scope, request = use.holder.owner, use.holder.request
        if use.calls(*_MAKE_A_SCOPE, *_RESOLVE) and request:
            current_world().note(request, is_write=False)
            if request.has_ended and request.has_own_services:
                disclose(scope.name, "was injected, and is disposed when the request ends")
                record_misuse("disposed", scope.name, NOWHERE)
                raise Thrown(ExceptionObject(OBJECT_DISPOSED, ObjectName="IServiceProvider"))
        result = super().act(use)
        if isinstance(result, StandInValue) and use.calls(*_RESOLVE) and result.role.is_scoped:
            result.scope = scope
        return result


SCOPE_FACTORY, PROVIDER = _ScopeFactory(), _Provider()
