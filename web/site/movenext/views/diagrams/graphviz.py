"""Graphviz as WebAssembly, which the worker loads before it asks for a diagram."""

import worker


def lay_out(dot: str) -> str:
    return worker.layOut(dot)
