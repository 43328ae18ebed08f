"""The two pages. Each is one document that loads nothing."""

from collections.abc import Sequence
from typing import Protocol, get_args

from markupsafe import Markup
from msgspec import Raw, Struct

from movenext.options import HOST_NAMES
from movenext.pipeline import Snippet
from movenext.source.diagnostics import SourceError
from movenext.source.normalize import normalized
from movenext.trace.subjects import HostName
from movenext.views.highlighting import highlight
from movenext.views.stepper import on_host
from movenext.views.templating import render
from movenext.views.web import assets
from movenext.views.web.answer import Result, lowered_of, result_of
from movenext.views.web.messages import DiagramKind, encode
from movenext.views.web.report import report_of_error

_BYTES_FOR_ALL_HOSTS = 1_000_000


class Example(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def source(self) -> str: ...


class Page(Struct, frozen=True):
    html: str
    policy: str
    """Its Content-Security-Policy."""


def playground(examples: Sequence[Example], opening: str) -> Page:
    """`opening` names the example that it shows when its URL holds no snippet."""
    data = {"examples": {example.name: example.source for example in examples}, "opening": opening}
    return _page("playground", data, may_connect=True, examples=examples, diagram_kinds=get_args(DiagramKind))


def export(snippet: Snippet) -> str:
    """The stepper for one snippet. It has the other hosts' runs too, if that keeps it small."""
    result = result_of(snippet)
    results = {snippet.host: Raw(encode(result))}
    if len(results[snippet.host]) * len(HOST_NAMES) <= _BYTES_FOR_ALL_HOSTS:
        results |= {host: Raw(encode(_result_on(host, snippet))) for host in HOST_NAMES if host != snippet.host}
    if sum(map(len, results.values())) > _BYTES_FOR_ALL_HOSTS:
        results = {snippet.host: results[snippet.host]}
    data = {
        "source": highlight(normalized(snippet.text).text.removesuffix("\n")),
        "lowered": lowered_of(snippet),
        "host": snippet.host,
        "results": results,
    }
    return _page("exported", data, may_connect=False, title=result.report.headline).html


def _result_on(host: HostName, snippet: Snippet) -> Result:
    try:
        return result_of(on_host(snippet, host))
    except SourceError as error:
        return Result(report_of_error(error, host))


def _page(name: str, data: object, may_connect: bool, **values: object) -> Page:
    style, script = assets.style(), assets.script(f"{name}.js")
    policy = assets.content_security_policy(style, script, may_connect)
    # With no `<` in it, nothing in the data can end its element.
    inert = encode(data).decode().replace("<", "\\u003c")
    inline = {"style": Markup(style), "script": Markup(script), "data": Markup(inert)}
    return Page(render(f"web/{name}.html", policy=policy, hosts=HOST_NAMES, **inline, **values), policy)
