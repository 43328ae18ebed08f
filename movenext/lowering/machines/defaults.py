"""Default values for the locals that C# cannot see as assigned, because lowering has opened paths that never run.

    int x;              =>      int x = default;

Each moves to a new local, which turns its own declaration into an assignment.
"""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from movenext.lowering.factory import Factory
from movenext.lowering.machines.flow import maybe_unassigned
from movenext.lowering.output import Output
from movenext.lowering.relocation import Renamer
from movenext.semantics.statements import Block
from movenext.semantics.symbols import Variable

Renaming = dict[Variable, Variable]


def with_defaults(output: Output, body: Block, declare: Callable[[Block, Renaming], Block]) -> Block:
    """`body` with those locals replaced by new ones, which `declare` puts in scope."""
    renamed = {local: replace(local) for local in maybe_unassigned(body)}
    completed: Block = Renamer(output, renamed).visit(declare(body, renamed)) if renamed else body
    return completed


def declaring(block: Block, locals: Collection[Variable], position: int = 0) -> Block:
    """`block` with `locals` declared as `default`, before the statement at `position`."""
    f = Factory(block.span)
    defaults = [f.declare(local, f.default(local.type)) for local in locals]
    statements = [*block.statements[:position], *defaults, *block.statements[position:]]
    return replace(block, locals=(*block.locals, *locals), statements=statements)
