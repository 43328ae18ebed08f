"""Whatever a member is given, it returns a value of its declared type or throws a C# exception."""

import math
import random
from decimal import Decimal
from itertools import islice
from types import SimpleNamespace

import pytest

from movenext.library import catalog, collections, system
from movenext.library.system.reflection import type_object
from movenext.runtime.world import World
from movenext.semantics import core
from movenext.semantics.hierarchy import invoke_method, is_subtype, is_value_type, without_nullable
from movenext.semantics.symbols import Method, Property
from movenext.semantics.types import ArrayType, NamedType, TupleType, substitute, substitution_of
from movenext.source.limits import Limits
from movenext.values.arithmetic import convert, is_number
from movenext.values.defaults import default_of
from movenext.values.exceptions import Thrown
from movenext.values.numbers import type_of
from movenext.values.objects import Array, Delegate, Reference, Tuple
from movenext.values.sequences import iterate
from movenext.values.strand import LimitReached, NotModeled

TRIES = 15
NUMBERS = [0, 1, 2, 3, 16, 97, -1, 2**31 - 1, -(2**31), 2**63 - 1]
REALS = [0.5, -2.5, 1e300, math.inf, math.nan]
TEXTS = ["", "a", "a,b", " 12 ", "-1.5e3", "{0}", "{1,5:F2}", "\ud800é", "yyyy zzz", "1:2:3", "2024-02-29", None]
IMPLEMENTERS = {
    **dict.fromkeys(("IList", "ICollection"), "List"),
    **dict.fromkeys(("IDictionary", "IReadOnlyDictionary"), "Dictionary"),
}
NEEDS_A_RUN = {"Exit", "Assert", "Fail", "get_Out", "get_Error"}
DEFINITIONS = [
    definition
    for area in (system, collections)
    for module, names in area.TYPES.items()
    if not module.endswith(".cs") and module != "model_support"
    for name in names.split()
    for definition in catalog.named(name)
    if definition.kind in ("class", "struct")
]


def methods_of(definition):
    for name in list(definition.member_names()):
        for member in definition.members(name):
            accessors = (member.getter, member.setter) if isinstance(member, Property) else (member,)
            yield from (method for method in accessors if isinstance(method, Method) and method.implementation)


class Caller:
    def __init__(self):
        self.random = random.Random(1)

    def closed(self, definition):
        return definition.of(*[self.random.choice([core.INT, core.STRING])] * len(definition.all_type_parameters))

    def sample(self, type, may_be_null=True):
        choose = self.random.choice
        if may_be_null and (not is_value_type(type) or without_nullable(type) != type) and self.random.random() < 0.15:
            return None
        type = without_nullable(type)
        if type == core.OBJECT:
            return self.sample(
                choose([core.INT, core.STRING, core.DOUBLE, core.CHAR, core.BOOL, ArrayType(core.INT)]), False
            )
        if type == core.BOOL:
            return choose([True, False])
        if type == core.STRING:
            return choose(TEXTS if may_be_null else TEXTS[:-1])
        if type == core.DECIMAL:
            return choose([Decimal("1.50"), Decimal(0), Decimal(-(2**96) + 1)])
        if is_number(type):
            return convert(choose(NUMBERS + REALS if type in (core.DOUBLE, core.FLOAT) else NUMBERS), type)
        if type == core.ENUM:
            return self.sample(catalog.definition("DayOfWeek").type)
        if isinstance(type, TupleType):
            return Tuple(type, [self.sample(element) for element in type.elements])
        if type == core.ARRAY or (isinstance(type, NamedType) and type.definition.name in ("IEnumerable", "<array>")):
            type = ArrayType(type.arguments[0] if type.arguments else core.INT)
        if isinstance(type, ArrayType):
            return Array(type, [self.sample(type.element) for _ in range(choose([0, 1, 3]))])
        if invoke := invoke_method(type):
            returned = substitute(invoke.return_type, substitution_of(type))
            return Delegate(type, lambda *arguments: None if returned == core.VOID else self.sample(returned))
        if type.definition.name == "Type":
            return type_object(choose([core.INT, catalog.definition("DayOfWeek").type]))
        return self.construct(type)

    def construct(self, type):
        """By any constructor or static member that gives one, or null."""
        if name := IMPLEMENTERS.get(type.definition.name):
            arguments = type.arguments or (core.INT,) * (1 + (name == "Dictionary"))
            type = catalog.definition(name, len(arguments)).of(*arguments)
        makers = [
            method
            for method in methods_of(type.definition)
            if (method.name == ".ctor" and "protected" not in method.modifiers)
            or (method.is_static and method.kind == "accessor" and method.return_type == type.definition.type)
        ]
        for method in self.random.choices(makers, k=4) if makers else ():
            try:
                return self.call(method, type)
            except (Thrown, LimitReached):
                continue
        return default_of(type)

    def call(self, method, owner):
        own = (self.random.choice([core.INT, core.STRING]),) * len(method.type_parameters)
        if owner == core.ENUM and own:
            own = (catalog.definition("DayOfWeek").type,)
        substitution = substitution_of(owner) | dict(zip(method.type_parameters, own, strict=True))
        arguments = [(*owner.arguments, *own)] if method.takes_types else []
        if method.name == ".ctor":
            arguments.append(owner)
        elif not method.is_static:
            if (receiver := self.sample(owner, may_be_null=False)) is None:
                return None
            arguments.append(receiver)
        for parameter in method.parameters:
            value = self.sample(substitute(parameter.type, substitution))
            arguments.append(Reference([value], 0) if parameter.ref_kind else value)
        self.last = arguments
        result = method.implementation(*arguments)
        result = result.get() if method.returns_ref else result
        check_result(result, owner if method.name == ".ctor" else substitute(method.return_type, substitution))
        return result


def check_result(result, type):
    if result is None or type == core.VOID:
        assert type == core.VOID or default_of(type) is None
        return
    assert is_subtype(type_of(result), without_nullable(type)), f"{result!r} is not a {type}"
    if isinstance(type, NamedType) and type.definition.name in ("IEnumerable", "IOrderedEnumerable"):
        for item in islice(iterate(result), 20):
            check_result(item, type.arguments[0])


@pytest.mark.parametrize("definition", DEFINITIONS, ids=lambda found: f"{found.name}{len(found.type_parameters)}")
def test_no_python_exception_escapes(definition):
    catalog.load_core()
    faults, finished = {}, []

    def try_everything():
        caller = Caller()
        for method in methods_of(definition):
            for _ in range(TRIES * (method.name not in NEEDS_A_RUN and method.name != "MemberwiseClone")):
                try:
                    caller.call(method, caller.closed(definition))
                except (Thrown, LimitReached, NotModeled):
                    continue
                except Exception as error:
                    faults[method] = f"{method} {caller.last}: {error!r}"
        finished.append(True)

    World(SimpleNamespace(has_finalizers=lambda: False), limits=Limits(memory=5_000)).run(try_everything)
    assert not faults, "\n".join(faults.values())
    assert finished
