"""Making a delegate from a method."""

from functools import partial
from types import MethodType

from movenext.interpreter.calls import static_function, targets_of
from movenext.interpreter.compiler import Compiler, compiles
from movenext.interpreter.emitter import Code
from movenext.interpreter.overrides import is_virtual
from movenext.interpreter.routines import Function
from movenext.semantics.expressions import DelegateCreation
from movenext.semantics.symbols import Method
from movenext.semantics.types import Type
from movenext.values.exceptions import ARGUMENT, NULL_REFERENCE, thrown
from movenext.values.objects import Delegate, Value


@compiles(DelegateCreation)
def _delegate(compiler: Compiler, node: DelegateCreation) -> Code:
    python, type, method = compiler.python, compiler.close(node.type), node.method
    if node.receiver is None or method.is_static:
        function = static_function(compiler, method, node.owner, node.type_arguments)
        parts = map(python.constant, (type, function, method))
        if node.receiver is None:
            return python.apply(Delegate, *parts)
        return python.apply(_bound, *parts, compiler.value(node.receiver))
    targets = targets_of(compiler, node, node.receiver)

    def create(this: Value) -> Delegate:
        if this is None and is_virtual(method):
            raise thrown(NULL_REFERENCE)
        if this is None:
            raise thrown(ARGUMENT, "Delegate to an instance method cannot have null 'this'.")
        return _bound(type, targets.of(this), method, this)

    return compiler.call(node, create, compiler.value(node.receiver))


def _bound(type: Type, function: Function, method: Method, target: Value) -> Delegate:
    return Delegate(
        type, MethodType(function, target) if target is not None else partial(function, None), method, target
    )
