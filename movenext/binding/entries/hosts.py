"""Which kind of application a snippet comes from, going by the names in it."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from movenext import syntax
from movenext.semantics.standins import ENDPOINT_MAPPERS, words
from movenext.source.paste import Paste
from movenext.trace.subjects import HostName

Clue: TypeAlias = tuple[HostName, str]
"""A host, and the reason for it, to follow "because"."""

CLICK_HANDLERS = ("_Click", "_Clicked", "_Tapped")
"""A name that ends so is a handler's, even where its parameters were left out."""

_PRECEDENCE: tuple[HostName, ...] = ("blazor", "aspnetcore", "aspnet", "ui")


def _table(**names: str) -> dict[str, HostName]:
    return {name: host for host in _PRECEDENCE for name in names.get(host, "").split()}


_BASES = _table(
    blazor="ComponentBase LayoutComponentBase OwningComponentBase",
    aspnetcore="ControllerBase PageModel ViewComponent IMiddleware IAsyncActionFilter",
    aspnet="ApiController AsyncController HttpApplication IHttpHandler IHttpModule HttpTaskAsyncHandler",
    ui="Form Window UserControl ContentPage ContentView Shell PhoneApplicationPage Activity AppCompatActivity "
    "UIViewController ObservableObject ViewModelBase BindableBase ICommand IValueConverter ReactiveObject "
    "MonoBehaviour INotifyPropertyChanged",
)
_NAMES = _table(
    blazor="StateHasChanged IJSRuntime NavigationManager EventCallback",
    aspnetcore="IActionResult WebApplication IApplicationBuilder RequestDelegate IHttpContextAccessor TypedResults "
    "IResult IFormFile IEndpointRouteBuilder",
    aspnet="IHttpActionResult HttpContextBase JsonRequestBehavior HttpPostedFileBase IsPostBack RegisterAsyncTask "
    "HttpNotFound HttpStatusCodeResult",
    ui="InitializeComponent InvokeRequired MessageBox Dispatcher DispatcherQueue MainThread DisplayAlert "
    "RelayCommand AsyncRelayCommand DelegateCommand DispatcherTimer",
)
_NAMESPACES: dict[str, HostName] = {
    "Microsoft.AspNetCore.Components": "blazor",
    "Microsoft.AspNetCore": "aspnetcore",
    "System.Web": "aspnet",
    "System.Windows": "ui",
    "Windows.UI": "ui",
    "Microsoft.UI": "ui",
    "Microsoft.Maui": "ui",
    "Xamarin.Forms": "ui",
    "Avalonia": "ui",
}
_OF_EITHER_ASPNET = words("Controller HttpGet HttpPost HttpPut HttpDelete Hub ActionExecutingContext")
_IN_PROSE: dict[HostName, str] = {
    "blazor": "Blazor",
    "aspnetcore": r"ASP\.NET Core",
    "aspnet": r"MVC ?[345]|Web ?API 2|Web ?Forms|classic ASP\.NET|ASP\.NET (?:4|MVC)",
    "ui": "WPF|WinForms|Windows Forms|UWP|WinUI|Xamarin|MAUI|Avalonia",
}
_GLOBAL_ASAX = words("Application_Start Application_End Application_Error Application_BeginRequest Session_Start")
_BLAZOR_OVERRIDES = ("OnInitializedAsync", "OnParametersSet", "OnAfterRender")
_DECLARATIONS = (
    syntax.TypeDeclaration,
    syntax.MethodDeclaration,
    syntax.LocalFunction,
    syntax.PropertyDeclaration,
    syntax.Declarator,
)


def infer_host(unit: syntax.CompilationUnit) -> Clue:
    if unit.paste.is_razor:
        return "blazor", "it is a Razor component"
    nodes = list(syntax.walk(unit))
    declared = {node.name for node in nodes if isinstance(node, _DECLARATIONS)}
    starts_itself = "Main" in declared or any(isinstance(node, syntax.ExpressionStatement) for node in unit.members)
    clues = [clue for node in nodes for clue in _clues(node, declared)]
    if not starts_itself:
        clues += [clue for node in nodes for clue in _handler_clues(node)]
    if not clues and not starts_itself:
        clues += _prose_clues(unit.paste)
    if not any(host != "ui" for host, _ in clues):
        clues += _controller_clues(nodes, declared)
    fallback: Clue = ("console", "nothing in it shows another host")
    return min(clues, key=lambda clue: _PRECEDENCE.index(clue[0]), default=fallback)


def _clues(node: syntax.Node, declared: set[str]) -> Iterator[Clue]:
    match node:
        case syntax.TypeDeclaration():
            if node.name.endswith("ViewModel") and any(type(each) is syntax.MethodDeclaration for each in node.members):
                yield "ui", f"{node.name} is a view model"
            for base in node.bases:
                if isinstance(base, syntax.NamedType) and base.name in _BASES and base.name not in declared:
                    yield _BASES[base.name], f"{node.name} derives from {base.name}"
        case syntax.UsingDirective(target=syntax.NamedType() as target):
            yield from _namespace_clues(target)
        case syntax.NamedType(qualifier=syntax.NamedType() as qualifier) if node.name not in _NAMES:
            yield from _namespace_clues(qualifier)
        case syntax.NamedType(name="ActionResult", type_arguments=(_,)):
            yield "aspnetcore", "it uses ActionResult<T>"
        case syntax.Attribute(type=syntax.NamedType(name="ApiController")):
            yield "aspnetcore", "it has the [ApiController] attribute"
        case syntax.Attribute(arguments=(_, *_)) if node.type.name.startswith("Http"):
            yield "aspnetcore", f"[{node.type.name}] takes a route"
        case syntax.NamedType() | syntax.Name() if node.name in _NAMES and node.name not in declared:
            yield _NAMES[node.name], f"it uses {node.name}"
        case syntax.MemberAccess(name="Current", receiver=syntax.Name() | syntax.MemberAccess() as receiver):
            if receiver.name == "HttpContext" and "HttpContext" not in declared:
                yield "aspnet", "it uses HttpContext.Current"
        case syntax.MemberAccess() if node.name in ENDPOINT_MAPPERS and node.name not in declared:
            yield "aspnetcore", f"{node.name} maps an endpoint"
        case syntax.MemberAccess(name="Dispatcher" | "InvokeRequired") if node.name not in declared:
            yield "ui", f"it uses {node.name}"
        case syntax.MethodDeclaration() if "override" in node.modifiers and node.name.startswith(_BLAZOR_OVERRIDES):
            yield "blazor", f"{node.name} is a component's lifecycle method"


def _namespace_clues(name: syntax.NamedType) -> Iterator[Clue]:
    dotted = name.name
    while name.qualifier:
        name = name.qualifier
        dotted = f"{name.name}.{dotted}"
    for namespace, host in _NAMESPACES.items():
        if f"{dotted}.".startswith(f"{namespace}.") and dotted != "System.Windows.Input":
            yield host, f"it uses {namespace}"
            return


def _handler_clues(node: syntax.Node) -> Iterator[Clue]:
    if not isinstance(node, syntax.MethodDeclaration | syntax.LocalFunction):
        return
    arguments = node.parameters[-1].type if node.parameters else None
    if node.name in _GLOBAL_ASAX:
        yield "aspnet", f"{node.name} belongs in a Global.asax"
    if not (isinstance(arguments, syntax.NamedType) and arguments.name.endswith("EventArgs")):
        if node.name.endswith(CLICK_HANDLERS):
            yield "ui", f"{node.name} is an event handler"
        return
    if node.name == "Page_Load" and arguments.name == "EventArgs":
        yield "aspnet", "Page_Load is a Web Forms handler"
    elif arguments.name not in ("ElapsedEventArgs", "FileSystemEventArgs"):
        if len(node.parameters) == 2 or "override" in node.modifiers:
            yield "ui", f"{node.name} is an event handler"


def _prose_clues(paste: Paste) -> list[Clue]:
    """From the question around the code, unless it compares one host with another."""
    patterns = _IN_PROSE.items() if paste.notes else ()
    said = [(host, re.search(rf"(?i)\b(?:{pattern})\b", paste.original)) for host, pattern in patterns]
    clues = [(host, f"the text around it says {found[0]}") for host, found in said if found]
    return clues if len(clues) == 1 else []


def _controller_clues(nodes: list[syntax.Node], declared: set[str]) -> Iterator[Clue]:
    """Both generations of ASP.NET have these names, so any other sign of either counts for more."""
    names = {node.name for node in nodes if isinstance(node, syntax.NamedType)} - declared
    if results := sorted(names & {"ActionResult", "ViewResult", "JsonResult"}):
        yield "aspnet", f"an action returns {results[0]}, as in classic MVC"
    elif signs := sorted(names & _OF_EITHER_ASPNET):
        yield "aspnetcore", f"it uses {signs[0]}, and nothing in it is from classic ASP.NET"
