"""The members of an `extension` block, which become static methods that take the receiver first."""

from msgspec.structs import replace

from movenext import syntax
from movenext.binding.compilation import ExtensionMember
from movenext.binding.declarations.signatures import declare_parameters
from movenext.binding.scopes import Scope
from movenext.semantics.symbols import Method


def as_extension_member(method: Method, block: syntax.ExtensionDeclaration, scope: Scope) -> None:
    receiver = declare_parameters((block.receiver,), scope)
    from_block = tuple(scope.type_parameters.values())
    is_static = method.is_static
    method.modifiers |= {"static", "extension"}
    method.type_parameters = from_block + method.type_parameters
    if not is_static:
        method.parameters = receiver + method.parameters
    if method.kind == "method" and not is_static:
        method.is_extension = True
    else:
        probe = replace(method, parameters=receiver, type_parameters=from_block)
        members = scope.compilation.extension_members.setdefault(method.name, [])
        members.append(ExtensionMember(method, probe, is_static))
