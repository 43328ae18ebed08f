"""LINQ to objects. Each module adds one family of operators to `Enumerable`."""

from movenext.library.collections.linq import aggregates, elements, grouping, ordering, streaming

__all__ = ["aggregates", "elements", "grouping", "ordering", "streaming"]
