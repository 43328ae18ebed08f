"""What compiled code tells the trace. An ordinary statement costs nothing unless every statement is recorded."""

from collections.abc import Callable
from typing import TypeVar

from movenext.interpreter.compiler import THIS, Compiler, in_frame
from movenext.runtime.iterators import record_iterator
from movenext.runtime.rendering import exception_info
from movenext.runtime.waitable import current_thread
from movenext.semantics.expressions import Literal, Throw
from movenext.semantics.statements import Catch, Return, Switch
from movenext.semantics.tree import Node
from movenext.trace.events import Event
from movenext.values.exceptions import ExceptionObject
from movenext.values.strand import Site

Result = TypeVar("Result")


def traced(compiler: Compiler, node: Node, write: Callable[..., Result], *arguments: object) -> Result:
    """Records the statement `node` if every statement is traced, and has `write` compile its first part."""
    line_of = compiler.executable.lowered_line_of
    if line_of is None or compiler.method.kind == "entry" or compiler.expression_depth:
        return write(*arguments)
    python, method, site = compiler.python, compiler.method, compiler.site(node)
    if site.line:
        # What sugar expands to is not printed, and so takes the line of the statement around it.
        lines = map(line_of, [node, *reversed(compiler.open_statements)])
        member = method.name.removeprefix("get_") if method.container.origin == "machine" else ""
        details = map(python.constant, (site, next(filter(None, lines), 0), member))
        compiler.at(node)
        python.line(f"thread.record_statement({', '.join(details)})")
    result = write(*arguments)
    if _is_plain_iterator(compiler):
        is_end = type(node) is Return and type(node.value) is Literal and node.value.value is False
        python.is_leaf = False
        python.line(python.apply(record_iterator, "thread", in_frame(THIS).value, python.constant(is_end)))
    return result


def _is_plain_iterator(compiler: Compiler) -> bool:
    """Whether this is a step of a plain iterator, whose fields are traced after each statement."""
    method = compiler.method
    machine = compiler.executable.linker.assembly(method.container).machines.get(method.container)
    is_step = method.kind == "method" and method.name != "GetEnumerator"
    return bool(machine and is_step and not machine.function.is_async and not method.container.model)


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
