"""Every declared signature reads, and its function accepts what the signature promises."""

import inspect

import pytest

from movenext.library import catalog, collections, system, tasks, threading
from movenext.semantics.symbols import Event, Method, Property, TypeDefinition


def with_nested(definition):
    yield definition
    for name in list(definition.member_names()):
        for member in definition.members(name):
            if isinstance(member, TypeDefinition):
                yield from with_nested(member)


def methods_of(definition):
    for name in list(definition.member_names()):
        for member in definition.members(name):
            if isinstance(member, Method):
                yield member
            elif isinstance(member, Property):
                yield from filter(None, (member.getter, member.setter))
            elif isinstance(member, Event):
                yield from (member.adder, member.remover)


@pytest.mark.parametrize("area", [system, collections, tasks, threading], ids=lambda area: area.__name__)
def test_each_listed_type_is_declared(area):
    listed = [name for module, names in area.TYPES.items() if not module.endswith(".cs") for name in names.split()]
    assert [name for name in listed if not catalog.named(name)] == []


@pytest.mark.parametrize(
    "top", catalog.all_definitions(), ids=lambda found: f"{found.name}{len(found.type_parameters)}"
)
def test_functions_match_their_signatures(top):
    mismatched = []
    for definition in with_nested(top):
        assert all(definition.supertypes)
        for method in methods_of(definition):
            # Python cannot tell the signature of `bool`.
            if method.implementation not in (None, bool):
                count = len(method.parameters) + (not method.is_static) + method.takes_types
                try:
                    inspect.signature(method.implementation).bind(*range(count))
                except TypeError as error:
                    mismatched.append(f"{definition.name}.{method.name}/{len(method.parameters)}: {error}")
    assert mismatched == []
