"""Blazor, on a server and in the browser."""

import re
from collections.abc import Iterator

from movenext import syntax
from movenext.frameworks.framework import Application, Code, Lifecycle, Marks, Weight
from movenext.frameworks.signatures import methods_of, undeclared_bases
from movenext.semantics.standins import words
from movenext.semantics.symbols import Method
from movenext.source.paste import RENDER, Paste

_LIFECYCLE = ("OnInitialized", "OnParametersSet", "OnAfterRender")
_OVERRIDES = [name + suffix for name in (*_LIFECYCLE, "ShouldRender") for suffix in ("", "Async")]


class Blazor(Application):
    name = "blazor"
    title = "Blazor Server"
    host = "blazor"
    runner = "blazor.running:ServerRunner"
    methods_with_an_async_form = _LIFECYCLE
    injecting_attributes = words("Parameter CascadingParameter Inject SupplyParameterFromQuery SupplyParameterFromForm")
    unhandled = "ends the user's circuit"
    ui_owner = "the renderer's context"
    way_to_the_ui = "InvokeAsync"
    way_gives_a_task = True
    marks = Marks(
        bases=words("ComponentBase LayoutComponentBase OwningComponentBase"),
        names=words("StateHasChanged IJSRuntime NavigationManager EventCallback"),
        namespaces=("Microsoft.AspNetCore.Components.",),
        prose="Blazor",
    )

    def clues(self, node: syntax.Node, code: Code) -> Iterator[tuple[Weight, str]]:
        if isinstance(node, syntax.MethodDeclaration) and "override" in node.modifiers:
            if node.name.startswith(("OnInitializedAsync", "OnParametersSet", "OnAfterRender")):
                yield Weight.MARK, f"{node.name} is a component's lifecycle method"

    def why_it_calls(self, method: Method, paste: Paste) -> str | None:
        if method.name.startswith(RENDER) and _is_of_the_lifecycle(method):
            return "Blazor renders the markup"
        if "JSInvokable" in method.attributes:
            return "it is marked [JSInvokable]"
        return "the markup names it" if _is_named_by_markup(method, paste) else None

    def lifecycle(self, method: Method, paste: Paste) -> Lifecycle | None:
        if not any(map(method.container.members, (RENDER, *_OVERRIDES))):
            return None
        methods = methods_of(method.container)
        own = list(filter(_is_of_the_lifecycle, methods))
        if not own or method not in methods:
            return None
        script = (
            "show" if method in own else "show_and_click" if _is_named_by_markup(method, paste) else "show_and_call"
        )
        return Lifecycle(f"blazor.component:{script}", own)

    def excuses_a_race_in(self, function_name: str) -> bool:
        """A race in a render is harmless: one that reads an old value is followed by another."""
        return function_name.startswith(RENDER)

    def harm_of_async_void(self, method: Method, names: set[str]) -> str | None:
        if "StateHasChanged" in names:
            return None
        return (
            f"Blazor renders when {method.name} returns, which is at its first await. What it changes after that is "
            "not shown, so the page stays stale until something else renders it."
        )


def _is_of_the_lifecycle(method: Method) -> bool:
    if method.name.startswith(RENDER):
        return not method.parameters
    is_of_a_component = (
        method.container.origin == "wrapper"
        or bool(undeclared_bases(method))
        or "partial" in method.container.modifiers
    )
    return is_of_a_component and "override" in method.modifiers and method.name in _OVERRIDES


def _is_named_by_markup(method: Method, paste: Paste) -> bool:
    name = rf"\b{re.escape(method.name)}\b"
    return paste.is_razor and len(re.findall(name, paste.original)) > len(re.findall(name, paste.text))


class BlazorWebAssembly(Application):
    name = "blazor-wasm"
    title = "Blazor WebAssembly"
    host = "blazor"
    runner = "blazor.running:BrowserRunner"
    marks = Marks(
        names=words("WebAssemblyHostBuilder IJSInProcessRuntime IWebAssemblyHostEnvironment"),
        namespaces=("Microsoft.AspNetCore.Components.WebAssembly.",),
        prose="WebAssembly|WASM|InteractiveWebAssembly",
        project=r"Microsoft\.NET\.Sdk\.BlazorWebAssembly",
    )

    def excuses_a_race_in(self, function_name: str) -> bool:
        """No race can happen, since the browser has one thread."""
        return True

    def harm_of_async_void(self, method: Method, names: set[str]) -> str | None:
        return Blazor().harm_of_async_void(method, names)
