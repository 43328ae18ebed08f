"""Blazor, on a server and in the browser."""

from collections.abc import Iterator

from movenext import syntax
from movenext.frameworks.framework import Application, Code, Marks, Weight
from movenext.semantics.standins import words


class Blazor(Application):
    name = "blazor"
    title = "Blazor Server"
    host = "blazor"
    runner = "blazor.running:ServerRunner"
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


class BlazorWebAssembly(Blazor):
    name = "blazor-wasm"
    title = "Blazor WebAssembly"
    marks = Marks(
        names=words("WebAssemblyHostBuilder IJSInProcessRuntime IWebAssemblyHostEnvironment"),
        namespaces=("Microsoft.AspNetCore.Components.WebAssembly.",),
        prose="WebAssembly|WASM|InteractiveWebAssembly",
        project=r"Microsoft\.NET\.Sdk\.BlazorWebAssembly",
    )

    def clues(self, node: syntax.Node, code: Code) -> Iterator[tuple[Weight, str]]:
        yield from ()
