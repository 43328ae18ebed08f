"""How much memory one object keeps alive, as opposed to the process."""

import gc
import sys

_BATCH = 10_000


def retained_size(root: object, enough: int) -> int:
    """The retained size of `root` in bytes, not counting modules. Counting stops once it has passed `enough`."""
    # Through a module's globals, everything in the process can be reached.
    modules = list(sys.modules.values())
    seen = {*map(id, modules), *map(id, gc.get_referents(*modules)), id(root)}
    pending, total = [root], sys.getsizeof(root)
    while pending and total <= enough:
        referents = gc.get_referents(*pending[-_BATCH:])
        del pending[-_BATCH:]
        found = {key: each for each in referents if (key := id(each)) not in seen}
        seen.update(found)
        pending += found.values()
        total += sum(map(sys.getsizeof, found.values()))
    return total
