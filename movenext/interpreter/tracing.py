"""What compiled code tells the trace. An ordinary statement costs nothing unless every statement is recorded."""

from collections.abc import Callable

from movenext.interpreter.compiler import THIS, Code, Compiler
from movenext.runtime.iterators import record_iterator
from movenext.runtime.rendering import exception_info
from movenext.runtime.waitable import current_thread
from movenext.semantics.expressions import Literal, Throw
from movenext.semantics.statements import Catch, Return, Switch
from movenext.semantics.tree import Node
from movenext.trace.events import Event
from movenext.values.exceptions import ExceptionObject
from movenext.values.objects import Value
from movenext.values.strand import Frame, Site


def traced(compiler: Compiler, node: Node, code: Code) -> Code:
    """`code`, which starts the statement `node`."""
    line_of = compiler.executable.lowered_line_of
    if line_of is None or compiler.method.kind == "entry" or compiler.expression_depth:
        return code
    site = compiler.site(node)
    if not site.line:
        return code
    # What sugar expands to is not printed, and so takes the line of the statement around it.
    lines = map(line_of, [node, *reversed(compiler.open_statements)])
    lowered_line = next(filter(None, lines), 0)
    code = _showing_iterator(compiler, node, code)
    method = compiler.method
    member = method.name.removeprefix("get_") if method.container.origin == "machine" else ""

    def run(frame: Frame) -> Value:
        frame[0] = site
        current_thread().record_statement(site, lowered_line, member)
        return code(frame)

    return run


def _showing_iterator(compiler: Compiler, node: Node, code: Code) -> Code:
    """`code`, followed by a report of the machine's fields if it is one of the steps of a plain iterator."""
    method = compiler.method
    machine = compiler.executable.linker.assembly(method.container).machines.get(method.container)
    if (
        not machine
        or machine.function.is_async
        or method.container.model
        or method.kind != "method"
        or method.name == "GetEnumerator"
    ):
        return code
    is_end = type(node) is Return and type(node.value) is Literal and node.value.value is False

    def run(frame: Frame) -> Value:
        result = code(frame)
        record_iterator(current_thread(), frame[THIS], is_end)
        return result

    return run


def is_written(compiler: Compiler, node: Throw | Catch | Switch) -> bool:
    """Whether the user wrote it. A generated one has the span of the construct that caused it."""
    if compiler.method.container.model:
        return False
    text = compiler.executable.program.unit.source.text
    return node.span.start >= 0 and text.startswith(type(node).__name__.lower(), node.span.start)


def report_exception(event: Callable[..., Event], site: Site, exception: ExceptionObject) -> None:
    thread = current_thread()
    if thread.is_tracing:
        thread.emit_at(site, event, exception_info(exception))
