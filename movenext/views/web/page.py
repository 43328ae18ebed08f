"""The two pages. Each is one document that loads nothing."""

from collections.abc import Sequence
from typing import Protocol

from markupsafe import Markup
from msgspec import Raw, Struct

from movenext.frameworks import APPLICATIONS
from movenext.options import HOST_NAMES
from movenext.pipeline import Snippet
from movenext.source.diagnostics import SourceError
from movenext.source.normalize import normalized
from movenext.trace.subjects import HostName
from movenext.views.diagrams import KINDS
from movenext.views.stepper import on_host
from movenext.views.templating import render
from movenext.views.web import assets
from movenext.views.web.answer import Result, lowered_of, result_of
from movenext.views.web.messages import encode
from movenext.views.web.report import report_of_error

_BYTES_FOR_ALL_HOSTS = 1_000_000
_OPENING_EXAMPLE = "ui-deadlock"
_NO_MARKUP_FROM_TEXT = "require-trusted-types-for 'script'"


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


def playground(examples: Sequence[Example], script: str, allowed: Sequence[str]) -> Page:
    """The playground's page. `script` sends its requests, and `allowed` is what that needs of the security policy."""
    data = {"examples": {example.name: example.source for example in examples}, "opening": _OPENING_EXAMPLE}
    frameworks = sorted(APPLICATIONS.keys() - set(HOST_NAMES))
    return _page("playground", script, data, allowed, examples=examples, diagram_kinds=KINDS, frameworks=frameworks)


def served_playground(examples: Sequence[Example]) -> Page:
    return playground(examples, assets.built("served.js"), ["connect-src 'self'", _NO_MARKUP_FROM_TEXT])


def export(snippet: Snippet) -> str:
    """The stepper for one snippet. It has the other hosts' runs too, if that keeps it small."""
    result = result_of(snippet)
    results = {snippet.host: Raw(encode(result))}
    if len(results[snippet.host]) * len(HOST_NAMES) <= _BYTES_FOR_ALL_HOSTS:
        results |= {host: Raw(encode(_result_on(host, snippet))) for host in HOST_NAMES if host != snippet.host}
    if sum(map(len, results.values())) > _BYTES_FOR_ALL_HOSTS:
        results = {snippet.host: results[snippet.host]}
    data = {
        "source": normalized(snippet.text).text.removesuffix("\n"),
        "lowered": lowered_of(snippet),
        "host": snippet.host,
        "results": results,
    }
    return _page(
        "exported", assets.built("exported.js"), data, [_NO_MARKUP_FROM_TEXT], title=result.report.headline
    ).html


def _result_on(host: HostName, snippet: Snippet) -> Result:
    try:
        return result_of(on_host(snippet, host))
    except SourceError as error:
        return Result(report_of_error(error, host))


def _page(name: str, script: str, data: object, allowed: Sequence[str], **values: object) -> Page:
    # With no `<` in it, nothing in the data can end its element.
    inert = encode(data).decode().replace("<", "\\u003c")
    # A page cannot hold its own digest, and the same snippet must always give the same page.
    nonce = assets.digest(inert)
    policy = assets.content_security_policy(script, nonce, allowed)
    inline = {"style": Markup(assets.built("page.css")), "script": Markup(script), "data": Markup(inert)}
    return Page(render(f"web/{name}.html", policy=policy, nonce=nonce, hosts=HOST_NAMES, **inline, **values), policy)
