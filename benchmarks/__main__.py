"""Runs the benchmarks, and prints each figure beside its goal."""

import pkgutil
from importlib import import_module

import click

import benchmarks
from benchmarks.measure import Figure

_NOT_BENCHMARKS = ("__main__", "measure", "inputs")
_NAMES = [module.name for module in pkgutil.iter_modules(benchmarks.__path__) if module.name not in _NOT_BENCHMARKS]


def _row(figure: Figure) -> str:
    goal = f"<= {figure.at_most:,g}" if figure.at_most else f">= {figure.at_least:,g}" if figure.at_least else ""
    value = f"{figure.value:,.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
    return f"| {figure.name} | {value} {figure.unit} | {goal}{' (missed)' if figure.misses_goal else ''} |"


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(_NAMES))
def main(names: tuple[str, ...]) -> None:
    """Print the figures of the benchmarks NAMES, or of all, as Markdown tables."""
    for name in names or _NAMES:
        module = import_module(f"benchmarks.{name}")
        click.echo(f"\n## {name}\n\n{module.__doc__}\n\n| What | Measured | Goal |\n|---|---|---|")
        for figure in module.figures():
            click.echo(_row(figure))


if __name__ == "__main__":
    main()
