"""Lowering: bound tree to bound tree, until no closure, `yield` or `await` is left. The order is Roslyn's."""

from collections.abc import Callable, Iterator
from functools import partial

from movenext.lowering.base_calls import forward_base_calls
from movenext.lowering.debug_calls import without_debug_calls
from movenext.lowering.functions import FUNCTIONS, is_resumable, map_functions
from movenext.lowering.handlers import move_awaits_out_of_handlers
from movenext.lowering.machines.async_methods import rewrite_async_method
from movenext.lowering.output import Output
from movenext.lowering.own_members import qualify_own_members
from movenext.lowering.spill import spill
from movenext.semantics.program import Program
from movenext.semantics.statements import Block, ForEach, Try, Using, Yield
from movenext.semantics.symbols import Method


def _map_resumable(output: Output, member: Method, body: Block, rewrite: Callable[[Method, Block], Block]) -> Block:
    def if_resumable(function: Method, body: Block) -> Block:
        return rewrite(function, body) if is_resumable(function) else body

    if member in output.with_resumable_functions:
        return map_functions(member, body, if_resumable)
    return if_resumable(member, body)


def _spill(output: Output, method: Method, body: Block) -> Block:
    body = forward_base_calls(output, method, qualify_own_members(output, method, body))
    return _map_resumable(output, method, body, lambda _, body: spill(output, body))


def _handlers(output: Output, method: Method, body: Block) -> Block:
    if not output.holds(method, (Try, Using, ForEach, Yield)):
        return body
    return _map_resumable(output, method, body, partial(move_awaits_out_of_handlers, output))


def _closures(output: Output, method: Method, body: Block) -> Block:
    if not output.holds(method, FUNCTIONS):
        return body
    from movenext.lowering.closures import convert_closures

    return convert_closures(output, method, body)


def _iterators(output: Output, method: Method, body: Block) -> Block:
    if method.is_async or not method.is_iterator:
        return body
    from movenext.lowering.machines.iterators import rewrite_iterator

    return rewrite_iterator(output, method, body)


def _async(output: Output, method: Method, body: Block) -> Block:
    if not method.is_async:
        return body
    if not method.is_iterator:
        return rewrite_async_method(output, method, body)
    from movenext.lowering.machines.async_iterators import rewrite_async_iterator

    return rewrite_async_iterator(output, method, body)


_PASSES: dict[str, Callable[[Output, Method, Block], Block]] = {
    "spill": _spill,
    "awaits in catch and finally": _handlers,
    "closures": _closures,
    "iterators": _iterators,
    "async": _async,
}


def lower(program: Program, debug: bool = False, machines_only: bool = False) -> Program:
    """`program`, which is left as it is, after every pass. With `machines_only`, members that need none stay."""
    *_, (_, lowered) = passes(program, debug, machines_only)
    return lowered


def passes(program: Program, debug: bool = False, machines_only: bool = False) -> Iterator[tuple[str, Program]]:
    """The name of each pass, and the program after it."""
    output = Output(program if debug else without_debug_calls(program), debug, machines_only)
    for name, rewrite in _PASSES.items():
        for method in list(output.members):
            output.bodies[method] = rewrite(output, method, output.bodies[method])
        yield name, output.program()
