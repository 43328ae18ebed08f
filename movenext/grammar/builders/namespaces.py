"""Using directives, namespaces, and what stands outside any type."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from movenext import syntax as s
from movenext.grammar.builders.lists import Enclosed, over
from movenext.grammar.builders.signatures import attribute_list
from movenext.grammar.builders.statements import can_be_local, local_declaration, local_function
from movenext.grammar.builders.types import dotted_path
from movenext.grammar.tokens import Token


class Contents(Struct):
    """What a file or a namespace holds."""

    usings: list[s.UsingDirective] = []
    attributes: list[s.Attribute] = []
    members: list[s.Member | s.Statement] = []


def using_directive(
    is_global: Token | None, keyword: Token, static: Token | None, target: s.NamedType, semicolon: Token
) -> s.UsingDirective:
    return s.UsingDirective(
        over(is_global or keyword, semicolon), is_global is not None, static is not None, None, target
    )


def using_alias(is_global: Token | None, keyword: Token, *symbols: Any) -> s.UsingDirective:
    _unsafe, alias, _equals, target, semicolon = symbols
    return s.UsingDirective(over(is_global or keyword, semicolon), is_global is not None, False, alias.value, target)


def global_attributes(*symbols: Any) -> Enclosed:
    return attribute_list(*symbols)


def _as_statement(member: object) -> object:
    """What can be a statement is one, as in a top-level program."""
    match member:
        case s.FieldDeclaration(type=s.NamedType(name="alias")) if "extern" in member.modifiers:
            return None
        case s.FieldDeclaration() if can_be_local(member):
            return local_declaration(member)
        case s.MethodDeclaration() if can_be_local(member):
            return local_function(member)
    return member


def namespace(
    keyword: Token, name: s.NamedType, _opener: Token, items: list[object] | None, closer: Token
) -> s.NamespaceDeclaration:
    inside = contents(items or ())
    return s.NamespaceDeclaration(
        over(keyword, closer), ".".join(dotted_path(name)), False, tuple(inside.usings), tuple(inside.members)
    )


def file_scoped_namespace(keyword: Token, name: s.NamedType, semicolon: Token) -> s.NamespaceDeclaration:
    """Empty, until `contents` moves into it what follows."""
    return s.NamespaceDeclaration(over(keyword, semicolon), ".".join(dotted_path(name)), True, (), ())


def contents(items: Sequence[object], is_component: bool = False) -> Contents:
    """Sorts top-level items. Files pasted one after another may each have a file-scoped namespace."""
    outer = current = Contents()
    namespaces: list[tuple[s.NamespaceDeclaration, Contents]] = []
    for item in items if is_component else map(_as_statement, items):
        match item:
            case s.NamespaceDeclaration(is_file_scoped=True):
                current = Contents()
                namespaces.append((item, current))
            case s.UsingDirective():
                # After members, it is the top of the next file.
                (outer if current.members else current).usings.append(item)
            case Enclosed():
                outer.attributes += item.items
            case s.EmptyStatement() if current.members and isinstance(current.members[-1], s.Member):
                pass
            case s.Member() | s.Statement():
                current.members.append(item)
    for header, inside in namespaces:
        parts: list[s.Node] = [header, *inside.usings, *inside.members]
        outer.members.append(
            replace(header, span=over(header, parts[-1]), usings=tuple(inside.usings), members=tuple(inside.members))
        )
    return outer
