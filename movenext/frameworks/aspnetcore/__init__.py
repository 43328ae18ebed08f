"""ASP.NET Core."""

import re
from collections.abc import Iterator

from movenext import syntax
from movenext.frameworks.framework import Application, Code, Marks, Weight
from movenext.semantics.standins import ENDPOINT_MAPPERS, words
from movenext.syntax.naming import is_static_call

_OF_EITHER_GENERATION = words("Controller HttpGet HttpPost HttpPut HttpDelete Hub ActionExecutingContext")
_PAGE_HANDLER = re.compile(r"On(Get|Post|Put|Delete)(\w*Async)?")


class AspNetCore(Application):
    name = "aspnetcore"
    title = "ASP.NET Core"
    host = "aspnetcore"
    runner = "aspnetcore.running:AspNetCoreRunner"
    marks = Marks(
        bases=words("ControllerBase PageModel ViewComponent IMiddleware IAsyncActionFilter"),
        names=words(
            """IActionResult WebApplication IApplicationBuilder RequestDelegate IHttpContextAccessor TypedResults
            IResult IFormFile IEndpointRouteBuilder"""
        ),
        members=ENDPOINT_MAPPERS | {"RequestAborted"},
        namespaces=("Microsoft.AspNetCore.",),
        prose=r"ASP\.NET Core",
        project=r"Microsoft\.NET\.Sdk\.Web\b",
    )

    def clues(self, node: syntax.Node, code: Code) -> Iterator[tuple[Weight, str]]:
        match node:
            case syntax.Attribute(type=syntax.NamedType(name="ApiController")):
                yield Weight.MARK, "it has the [ApiController] attribute"
            case syntax.Attribute(arguments=(_, *_)) if node.type.name.startswith("Http"):
                yield Weight.MARK, f"[{node.type.name}] takes a route"
            case syntax.Invocation() if is_static_call(node, "app", "Use"):
                yield Weight.SHARED, "app.Use adds middleware"
            case syntax.MethodDeclaration():
                types = (each for each in syntax.walk(node.return_type) if isinstance(each, syntax.NamedType))
                if any(each.name == "ActionResult" and each.type_arguments for each in types):
                    yield Weight.MARK, "it uses ActionResult<T>"
                if _PAGE_HANDLER.fullmatch(node.name) and node.modifiers & {"public", "override"} == {"public"}:
                    yield Weight.MARK, f"{node.name} is a Razor Pages handler"
        if isinstance(node, syntax.TypeDeclaration | syntax.MethodDeclaration):
            for name in sorted(code.types & _OF_EITHER_GENERATION)[:1]:
                yield Weight.SHARED, f"it uses {name}, and nothing in it is from classic ASP.NET"
