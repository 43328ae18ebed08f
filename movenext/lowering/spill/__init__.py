"""Takes apart whatever holds an await, until each await is a whole statement. The rest stays as it was written.

    total += Scale(x, await ReadAsync());

becomes

    savedTotal = total;
    savedX = x;
    awaited = await ReadAsync();
    total = savedTotal + Scale(savedX, awaited);
"""

from movenext.lowering.output import Output
from movenext.lowering.spill.statements import StatementSpiller
from movenext.semantics.statements import Block


def spill(output: Output, body: Block) -> Block:
    """Spills one function. Afterwards each await is `await e;` or `x = await e;`, inside only blocks, ifs and trys."""
    return StatementSpiller(output.written_bodies, output.suspensions).block(body)
