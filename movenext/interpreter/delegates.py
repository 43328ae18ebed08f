"""Making a delegate from a method."""

from functools import partial
from types import MethodType

from movenext.interpreter.calls import static_function, targets_of
from movenext.interpreter.compiler import Code, Compiler, Function, compiles, fault
from movenext.interpreter.overrides import is_virtual
from movenext.semantics.expressions import DelegateCreation
from movenext.semantics.symbols import Method
from movenext.semantics.types import Type
from movenext.values.exceptions import ARGUMENT, NULL_REFERENCE
from movenext.values.objects import Delegate, Value
from movenext.values.strand import Frame


@compiles(DelegateCreation)
def _delegate(compiler: Compiler, node: DelegateCreation) -> Code:
    type, method, site = compiler.close(node.type), node.method, compiler.site(node)
    if node.receiver is None:
        function = static_function(compiler, method, node.owner, node.type_arguments)
        return lambda frame: Delegate(type, function, method)
    receiver = compiler.value(node.receiver)
    if method.is_static:
        extension = static_function(compiler, method, node.owner, node.type_arguments)
        return lambda frame: _bound(type, extension, method, receiver(frame))
    targets = targets_of(compiler, node, node.receiver)

    def create(frame: Frame) -> Delegate:
        this = receiver(frame)
        if this is None and is_virtual(method):
            raise fault(frame, site, NULL_REFERENCE)
        if this is None:
            raise fault(frame, site, ARGUMENT, "Delegate to an instance method cannot have null 'this'.")
        return _bound(type, targets.of(this), method, this)

    return create


def _bound(type: Type, function: Function, method: Method, target: Value) -> Delegate:
    return Delegate(
        type, MethodType(function, target) if target is not None else partial(function, None), method, target
    )
