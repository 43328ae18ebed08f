"""The one jinja2 environment, over the package's `templates` folder."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape


@cache
def environment() -> Environment:
    return Environment(
        loader=PackageLoader("movenext"),
        autoescape=select_autoescape(["html", "svg"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )


def render(template: str, /, **values: object) -> str:
    """Fills a template, such as `diagrams/graph.svg`. Values are escaped in those named `.svg` or `.html`."""
    return environment().get_template(template).render(values)
