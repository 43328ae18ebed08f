"""Roslyn's numbering of a type's members, which the names of state machines and closures carry."""

from movenext.semantics.symbols import Declared, Event, Field, Method, TypeDefinition

_EQUALITY_CONTRACT_SLOTS = 2
"""A record class's hidden property, and its getter."""


def number_members(definition: TypeDefinition) -> None:
    definition.declared.sort(key=lambda member: (member.span.start < 0, member.span.start))
    event_fields = {member.backing for member in definition.declared if isinstance(member, Event)}
    counted = [member for member in definition.declared if member not in event_fields and _is_counted(member)]
    counted.sort(key=lambda member: member.name != "<Main>$")
    is_record_class = definition.kind == "class" and "record" in definition.modifiers
    for position, member in enumerate(counted):
        if isinstance(member, Method):
            follows_contract = is_record_class and "primary" not in member.modifiers
            member.ordinal = position + _EQUALITY_CONTRACT_SLOTS * follows_contract
    for member in definition.declared:
        if isinstance(member, Method) and member.kind == "initializer":
            constructors = definition.members(".cctor" if member.is_static else ".ctor")
            member.ordinal = next((each.ordinal for each in constructors if isinstance(each, Method)), 0)


def _is_counted(member: Declared) -> bool:
    if isinstance(member, Field) and member.origin == "primary-parameter":
        return "captured" in member.modifiers
    return not (isinstance(member, Method) and member.kind == "initializer")
