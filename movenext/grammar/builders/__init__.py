"""The functions that make a node when the parser reduces a rule. Each is named as its rule is in csharp.lark."""

from collections.abc import Callable
from types import FunctionType
from typing import Any

from movenext.grammar.builders import (
    creation,
    declarations,
    expressions,
    lists,
    members,
    namespaces,
    patterns,
    queries,
    signatures,
    statements,
    types,
)

BUILDERS: dict[str, Callable[..., Any]] = {
    name: function
    for module in (
        creation,
        declarations,
        expressions,
        lists,
        members,
        namespaces,
        patterns,
        queries,
        signatures,
        statements,
        types,
    )
    for name, function in vars(module).items()
    if isinstance(function, FunctionType)
}
