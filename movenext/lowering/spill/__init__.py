"""Takes apart whatever holds an await, until each await is a whole statement. The rest stays as it was written.

    total += Scale(x, await ReadAsync());

becomes

    savedTotal = total;
    savedX = x;
    awaited = await ReadAsync();
    total = savedTotal + Scale(savedX, awaited);
"""

from movenext.lowering.spill.initializers import Bodies
from movenext.lowering.spill.statements import StatementSpiller
from movenext.semantics.statements import Block


def spill(body: Block, bodies: Bodies) -> Block:
    """Of one function. Afterwards each await is `await e;` or `x = await e;`, inside only blocks, ifs and trys."""
    return StatementSpiller(bodies).block(body)
