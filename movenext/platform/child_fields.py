"""Which fields of each kind of node may hold its children. Most hold a span, a type or a flag, and walks skip those."""

import re

from msgspec import Struct


class ChildFields(dict[type[Struct], tuple[str, ...]]):
    """For each class, the fields whose annotation names a kind of node, in order."""

    def __init__(self) -> None:
        self.node_types: set[type] = set()
        """Looking in this is several times as fast as `isinstance`, which a struct's metaclass slows down."""
        self._node_names = {"Node"}

    def register(self, node_type: type[Struct]) -> None:
        self.node_types.add(node_type)
        self._node_names.add(node_type.__name__)

    def __missing__(self, node_type: type[Struct]) -> tuple[str, ...]:
        # Found on first use, since an annotation may name a class that is defined later.
        annotations: dict[str, object] = {}
        for base in reversed(node_type.__mro__):
            annotations |= getattr(base, "__annotations__", {})
        self[node_type] = tuple(field for field in node_type.__struct_fields__ if self._names_node(annotations[field]))
        return self[node_type]

    def _names_node(self, annotation: object) -> bool:
        return not self._node_names.isdisjoint(re.findall(r"\w+", str(annotation)))
