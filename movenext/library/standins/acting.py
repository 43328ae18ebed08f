"""What each use of a stand-in does."""

from collections.abc import Callable

from movenext.library.standins import callbacks, conditions, hosting, operators, ui
from movenext.library.standins.assumptions import MADE_UP
from movenext.library.standins.inventing import as_task_of, coerce, invent
from movenext.library.standins.operations import Operation
from movenext.library.standins.roles import CONTROL, DATABASE, MEMORY, PLAIN, SCHEDULERS, inherits, role_of
from movenext.library.standins.values import (
    ITEMS,
    StandInValue,
    as_stand_in,
    current_request,
    disclose,
    injected,
    surroundings,
)
from movenext.runtime.tasks import Notice, Task, task_type
from movenext.runtime.waitable import current_thread, span_of
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.hierarchy import library_name
from movenext.semantics.standins import ENDPOINT_MAPPERS, StandInSite, is_task, result_type
from movenext.semantics.symbols import Method
from movenext.semantics.types import NamedType, StandInType, Type, TypeParameter
from movenext.trace import events
from movenext.values.defaults import default_of
from movenext.values.dispatch import library_method, user_method
from movenext.values.exceptions import NULL_REFERENCE, thrown
from movenext.values.numbers import type_of
from movenext.values.objects import Delegate, Reference, Value
from movenext.values.strand import NotModeled
from movenext.values.text import to_text

_READERS = frozenset({"Read", "ReadLine", "Receive"})
_HARMLESS = frozenset({"Dispose", "DisposeAsync", "Change", "Reader", "Writer"})
_FORGETTERS = frozenset({"Forget", "FireAndForget", "SafeFireAndForget", "FireAndForgetSafeAsync"})


def act(site: StandInSite, type: Type, receiver: Value, arguments: list[Value]) -> Value:
    match site.form:
        case "condition":
            return conditions.overrule(site, arguments)
        case "operator":
            return operators.operate(site, type, arguments)
        case "host":
            return hosting.act_for_host(site, arguments)
        case "supplied":
            return _supply(site, type, receiver)
        case "new":
            return _create(site, type, arguments)
    if site.has_receiver and receiver is None:
        raise thrown(NULL_REFERENCE)
    if isinstance(receiver, Task) and site.name in _FORGETTERS:
        disclose(site.path, "lets the task run, and swallows its exception")
        receiver.add(Notice(receiver.observe))
        return invent(type, site.path)
    if member := _real_member(site, receiver, len(arguments)):
        return coerce(member(receiver, *arguments), type)
    if site.form == "call" and (linked := surroundings().links.get(site.path)):
        disclose(site.path, f"is taken to be the {site.name} in the paste")
        result = callbacks.invoke(linked, arguments)
        return invent(type, site.path) if callbacks.signature(linked)[1] == core.VOID else coerce(result, type)
    holder = _holder(site, receiver)
    if (has_access := ui.access_query(site.name)) is not None:
        return coerce(has_access, type)
    if site.form == "call":
        return _call(site, type, holder, receiver, arguments)
    owner = site.owner if receiver is None else type_of(receiver)
    if owner and library_name(owner) and not isinstance(receiver, StandInValue):
        disclose(site.path)
    return _read(site, type, holder, arguments)


def assign(site: StandInSite, receiver: Value, arguments: list[Value], value: Value) -> None:
    if site.has_receiver and receiver is None:
        raise thrown(NULL_REFERENCE)
    if setter := receiver is not None and site.path != site.name and user_method(receiver, f"set_{site.name}", 1):
        setter(receiver, value)
        return
    holder = _holder(site, receiver)
    ui.check_thread(site, holder)
    _members(site, holder)[_key(site, arguments)] = value


def answer(method: Method, type: Type, receiver: StandInValue, arguments: list[Value]) -> Value:
    """A call of a declared member on a stand-in, as through an interface that was pasted without its class."""
    kind, _, name = method.name.partition("_") if method.kind == "accessor" else ("", "", method.name)
    site = StandInSite("read" if kind == "get" else "call", name, f"{receiver.name}.{name}", has_receiver=True)
    if kind == "set":
        return assign(site, receiver, arguments[:-1], arguments[-1])
    for parameter, argument in zip(method.parameters, arguments, strict=False):
        if parameter.ref_kind == "out":
            argument.set(invent(parameter.type, parameter.name))
    return act(site, type, receiver, [argument for argument in arguments if not isinstance(argument, Reference)])


def _real_member(site: StandInSite, receiver: Value, arity: int) -> Callable[..., Value] | None:
    """A real object may be held as a stand-in type, such as an interface that was not pasted."""
    if receiver is None or isinstance(receiver, StandInValue) or site.path == site.name:
        return None
    if isinstance(receiver, Delegate) and site.form == "call" and site.name in ("", "Invoke"):
        return lambda delegate, *arguments: callbacks.invoke(delegate, arguments)
    name = site.name if site.form == "call" else f"get_{site.name or 'Item'}"
    if own := user_method(receiver, name, arity):
        return own
    method = library_method(type_of(receiver), name, 0) if arity == 0 else None
    return method.implementation if method and not method.takes_types else None


def _holder(site: StandInSite, receiver: Value) -> StandInValue:
    """The stand-in whose member this is."""
    _refuse_unmodeled(site.name, site.owner if receiver is None else type_of(receiver), site.path)
    name = site.path.rpartition(".")[0]
    if receiver is not None:
        return as_stand_in(receiver, name or "this")
    type_name = display(site.owner) if site.owner else site.base
    if type_name is None:
        return surroundings().globals
    role = role_of(type_name, "") if site.owner is None else role_of(None, type_name.rpartition(".")[2])
    holder: StandInValue = surroundings().globals.members.setdefault(
        f"<{type_name}>", StandInValue(core.UNKNOWN, name or "this", role)
    )
    return holder


def _refuse_unmodeled(member: str, owner: Type | None, path: str) -> None:
    if isinstance(owner, NamedType) and owner.definition.namespace.startswith("System.Threading"):
        if owner.definition.origin == "library" and owner.definition.kind != "interface" and member not in _HARMLESS:
            raise NotModeled(f"{owner.definition.name}.{member}".rstrip("."))
    if isinstance(owner, NamedType) and owner.definition.origin == "library" and owner.definition.name == "Type":
        raise NotModeled("reflection beyond the names of types")
    if isinstance(owner, StandInType) and (owner.name or "").rpartition(".")[2] in SCHEDULERS:
        raise NotModeled(owner.name or "")
    # `T.Parse` belongs to a real type, so a made-up answer would pass for a true one.
    if member in SCHEDULERS or isinstance(owner, TypeParameter):
        raise NotModeled(path)


def _members(site: StandInSite, holder: StandInValue) -> dict[str, Value]:
    """A bare name means one thing throughout the snippet, with or without `this`."""
    return surroundings().globals.members if site.path == site.name else holder.members


def _key(site: StandInSite, arguments: list[Value]) -> str:
    return site.name or f"[{', '.join(map(to_text, arguments))}]"


def _read(site: StandInSite, type: Type, holder: StandInValue, arguments: list[Value]) -> Value:
    members, key = _members(site, holder), _key(site, arguments)
    ui.check_thread(site, holder)
    if site.path == site.name and role_of(None, key, site.members_used) is DATABASE and key not in members:
        members = current_request().databases
    if key not in members:
        if site.path == site.name:
            disclose(site.path)
        member = _member_of(holder, site, type, key)
        members[key] = coerce(injected(member) if site.path == site.name else member, type)
    if site.path.endswith("HttpContext.Current"):
        return hosting.current_http_context(site, members[key])
    return coerce(members[key], type)


def _member_of(holder: StandInValue, site: StandInSite, type: Type, suffix: str) -> StandInValue:
    is_bare = site.path == site.name
    name = suffix if is_bare else f"{holder.name}{'.' * bool(site.name)}{suffix}"
    type_name = type.name if isinstance(type, StandInType) else None
    member = StandInValue(core.UNKNOWN, name, role_of(type_name, site.name, site.members_used), holder.number)
    if inherits(holder.role, site.name) and (not is_bare or member.role is PLAIN):
        member.role, member.owner = holder.role, holder.owner
    elif member.role is CONTROL and not is_bare and not holder.is_shadow:
        member.role = PLAIN
    return member


def _call(site: StandInSite, type: Type, holder: StandInValue, receiver: Value, arguments: list[Value]) -> Value:
    path, callback = site.path, callbacks.main_callback(arguments if site.answer is None else [arguments[site.answer]])
    if callback and ui.is_marshaling(site, holder):
        return ui.marshal(site, type, callback, arguments)
    ui.check_thread(site, holder)
    if callback and site.name in ENDPOINT_MAPPERS:
        hosting.map_endpoint(site, callback)
    elif callback and not (holder.role is DATABASE and site.name.removesuffix("Async") in DATABASE.operations):
        items = receiver if hasattr(receiver, "__iter__") else holder
        if (result := callbacks.call_back(site, type, items, callback)) is not callbacks.UNCALLED:
            return result
    if site.name in ("Dispose", "DisposeAsync"):
        _dispose(holder)
        path = site.name if site.is_implicit else path
    for argument, out_type in zip(arguments, site.out_types, strict=False):
        if out_type is not None:
            argument.set(invent(out_type, site.path))

    def produce(result: Type | None) -> Value:
        if result is None or (site.name.removesuffix("Async") in _READERS and _is_exhausted(holder)):
            return None if result is None else _end_of_input(result)
        member = _member_of(holder, site, result, f"{site.name}()")
        if is_task(type) and member.owner is not member:
            member.role, member.owner = PLAIN, member
        return coerce(member, result)

    operation = Operation(path, holder, arguments, site.is_blocked_on, site.is_offloaded, site.builds_a_query)
    if is_task(type):
        return as_task_of(operation.start(task_type(result_type(type)), lambda: produce(result_type(type))), type)
    return operation.run(lambda: produce(type))


def _is_exhausted(reader: StandInValue) -> bool:
    """So that `while (true)` around a read ends. The next read starts again."""
    reader.reads += 1
    return reader.reads % (ITEMS + 1) == 0


def _end_of_input(type: Type) -> Value:
    if type == core.UNKNOWN:
        return StandInValue(type, "the end", number=0)
    return default_of(type) if type in (core.STRING, core.INT, core.BOOL) else invent(type, "the end")


def _dispose(value: StandInValue) -> None:
    current_thread().touch((value, "disposal"))
    thread = current_thread()
    value.disposed_at = span_of(thread.site)
    if thread.is_tracing:
        thread.emit(events.Disposed, value.name, value.id)


def _create(site: StandInSite, type: Type, arguments: list[Value]) -> Value:
    _refuse_unmodeled("", type, site.path)
    disclose(site.path)
    created = StandInValue(core.UNKNOWN, site.path, role_of(site.path))
    if any(isinstance(each, StandInValue) and each.role is MEMORY for each in arguments):
        created.role = MEMORY
    callback = callbacks.main_callback(arguments)
    if callback and len(arguments) == 1 and site.path.endswith(("Invoker", "Handler", "Callback", "Delegate")):
        return callback
    if callback:
        callbacks.call_back(site, type, created, callback)
    return coerce(created, type)


def _supply(site: StandInSite, type: Type, instance: Value) -> Value:
    value = StandInValue(core.UNKNOWN, site.name)
    if site.name not in ("sender", "e", "args"):
        disclose(site.name, MADE_UP)
    if instance is not None and (container := as_stand_in(instance, display(instance.type))).role is DATABASE:
        value.role, value.owner = DATABASE, container
    try:
        supplied = injected(coerce(value, type))
    except NotModeled:
        # The run need stop only if it gets to use this.
        return StandInValue(type, site.name)
    if isinstance(supplied, StandInValue) and supplied.role is DATABASE and supplied.owner is supplied:
        # A container gives all the services of one request the same DbContext.
        return current_request().databases.setdefault(f"{display(type)} {site.name.lstrip('_')}", supplied)
    return supplied
