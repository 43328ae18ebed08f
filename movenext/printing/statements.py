"""The body of one member."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from weakref import proxy

from movenext.lowering.handlers import DISPOSE_MODE
from movenext.printing import annotations, creations, signatures
from movenext.printing.comments import Comments
from movenext.printing.context import Context
from movenext.printing.expressions import ExpressionPrinter, overflow_of
from movenext.printing.layout import Layout, Scope, spliced
from movenext.printing.names import escaped
from movenext.printing.page import Page
from movenext.printing.patterns import spell_pattern
from movenext.printing.precedence import COALESCE
from movenext.semantics import statements as bound
from movenext.semantics.expressions import (
    Assignment,
    Call,
    CollectionExpression,
    Conversion,
    Deconstruction,
    Default,
    DelegateCreation,
    Lambda,
    Literal,
    Opaque,
)
from movenext.semantics.patterns import ComparisonPattern
from movenext.semantics.symbols import Label, Method
from movenext.semantics.tree import Expression, Node, Statement, VariableAccess
from movenext.source.text import NOWHERE, Span

_REF_WORDS = {None: "", "ref": "ref ", "in": "ref readonly "}
_TARGET_TYPED = frozenset({CollectionExpression, Default, DelegateCreation, Lambda})
_EXITS = frozenset({bound.Jump, bound.Return})
_COMMENTS = frozenset({bound.Marker, bound.LeftOut})
_MAY_BE_HIDDEN = frozenset({bound.Labeled, bound.Declaration, bound.Marker, bound.Prologue})


class BodyPrinter:
    def __init__(self, context: Context, method: Method, body: bound.Block, comments: Comments) -> None:
        self._context = context
        self._page = context.page
        self._comments = comments
        self._layout = Layout(body)
        # A strong reference would be a cycle, and leave every printer for the garbage collector to find.
        spell_nested = partial(BodyPrinter._spell_nested, proxy(self))
        self.expressions = ExpressionPrinter(context, method, self._layout, spell_nested)
        self._text = self.expressions.text
        self._locals = self.expressions.locals
        self._shows_comments = comments.remain() and not context.outline.is_stub(method)
        self._keywords: dict[Label, str] = {}
        """How to jump to the labels of the enclosing loops and switches."""

    def body(self, node: Statement) -> None:
        """Prints `node` between braces."""
        statements, scope = self._layout.bodies[node]
        is_written = type(node) is bound.Block and self._context.starts_with(node.span, "{")
        if type(node) is bound.Block and node.is_unsafe:
            self._page.line("unsafe", node.span)
        if is_written:
            self._page.mark(node)
        braces = node.span if is_written else NOWHERE
        self._page.open_brace(braces)
        if scope.variables:
            self._enter(scope)
        self._statements(statements)
        if is_written and self._shows_comments:
            for comments in self._comments.take(Span(node.span.end - 1, node.span.end - 1)):
                self._page.comments(comments)
        if scope.variables:
            self._locals.leave(scope.variables)
        self._page.close_brace(braces)

    def _enter(self, scope: Scope) -> None:
        self._locals.enter(scope.variables)
        for variable in scope.ahead:
            ending = " = false; // The machine will set it to dispose early." if variable is DISPOSE_MODE else ";"
            self._page.line(f"{self._context.types(variable.type)} {self._locals.of(variable)}{ending}")

    @contextmanager
    def _scope(self, scope: Scope) -> Iterator[None]:
        self._enter(scope)
        yield
        self._locals.leave(scope.variables)

    def _statements(self, statements: list[Statement]) -> None:
        for statement in statements:
            if type(statement) is bound.ExpressionStatement:
                self._expression_statement(statement)
            elif type(statement) in _MAY_BE_HIDDEN and not self._is_shown(statement):
                self._page.mark(statement)
            elif type(statement) is bound.Labeled:
                self._label(statement, statements)
            else:
                self._statement(statement)

    def _label(self, node: bound.Labeled, among: list[Statement]) -> None:
        last = next(each for each in reversed(among) if type(each) not in _COMMENTS and self._is_shown(each))
        self._page.mark(node)
        self._page.outdented(self._locals.of(node.label) + (": ;" if node is last else ":"), node.span)

    def _is_shown(self, node: Statement) -> bool:
        if type(node) is bound.Labeled:
            return node.label in self._layout.jumped_to
        if type(node) is bound.Declaration:
            return node.value is not None or node in self._layout.declarations
        return self._context.annotate if type(node) is bound.Marker else type(node) is not bound.Prologue

    def _statement(self, node: Statement) -> None:
        if type(node) is bound.ExpressionStatement:
            self._expression_statement(node)
        elif print_compound := _COMPOUNDS.get(type(node)):
            showed = self._shows_comments
            self._shows_comments = showed and not _is_dispatch(node)
            print_compound(self, node)
            self._shows_comments = showed
        else:
            self._line(node, self._simple(node), whole=type(node) is not bound.Jump)

    def _marker(self, node: bound.Marker) -> None:
        self._page.line(f"// {annotations.of_marker(node, self._context.source)}", node.span)
        self._page.mark(node)

    def _left_out(self, node: bound.LeftOut) -> None:
        self._head(node, f"// Left out in Release: {self._context.source[node.span]}".replace("\n", "\n// "))

    def _lock(self, node: bound.Lock) -> None:
        self._head(node, f"lock ({self._text(node.gate)})")
        self.body(node.body)

    def _local_function(self, node: bound.LocalFunction) -> None:
        method = node.method
        with self._locals.scope(method.parameters):
            head = signatures.signature(self.expressions, method, escaped(method.name))
            attributes = signatures.attributes(self._context, self._context.written.function(method.span))
            self._head(node, attributes + signatures.modifiers(method.modifiers) + head)
            self.body(node.body)

    def _line(self, node: Node, text: str, *, whole: bool = True) -> None:
        """With the user's comments on the lines of `node`, or unless `whole` on the first of them."""
        if self._shows_comments and self._takes_comments(node):
            above, beside = self._comments.take(node.span, whole=whole)
            self._page.comments(above)
            text = " ".join([text, *(self._context.source[comment] for comment in beside)])
        self._page.line(text, node.span, node)

    def _head(self, node: Node, text: str) -> None:
        self._line(node, text, whole=False)

    def _takes_comments(self, node: Node) -> bool:
        is_brace = self._context.starts_with(node.span, "{", "}")
        return not is_brace and self._comments.is_users_code(node.span)

    def _simple(self, node: Statement) -> str:
        if type(node) is bound.Jump:
            return f"{self._keywords.get(node.label) or f'goto {self._locals.of(node.label)}'};"
        if type(node) is bound.Return:
            return f"return {self.expressions.assigned(node.value)};" if node.value else "return;"
        if type(node) is bound.Yield:
            return f"yield return {self._text(node.value)};" if node.value else "yield break;"
        return f"{self._clause(node)};"

    def _expression_statement(self, node: bound.ExpressionStatement) -> None:
        expression = node.expression
        if type(expression) is Call or (type(expression) is Assignment and node not in self._layout.declarations):
            text = f"{self._text(expression)};"
        elif type(expression) is Opaque and expression.parts and isinstance(expression.parts[-1], Statement):
            text = self._text(expression)
        elif overflow := overflow_of(expression):
            self.expressions.overflow = overflow
            text = f"{overflow} {{ {self._clause(node)}; }}"
            self.expressions.overflow = None
        else:
            text = f"{self._clause(node)};"
        if self._shows_comments:
            self._line(node, text)
        else:
            self._page.line(text, node.span, node)

    def _clause(self, node: Statement) -> str:
        """A declaration or an expression statement, without its semicolon."""
        if type(node) is bound.ExpressionStatement and node not in self._layout.declarations:
            text = self._text(node.expression)
            return f"_ = {text}" if text.startswith(("checked(", "unchecked(")) else text
        if type(node) is bound.Declaration:
            variable, value, is_var = node.variable, node.value, node.is_var
        else:
            assert type(node) is bound.ExpressionStatement and type(node.expression) is Assignment
            assert type(node.expression.target) is VariableAccess
            variable, value, is_var = node.expression.target.variable, node.expression.value, False
        head = self._locals.of(variable)
        if node in self._layout.declarations:
            if value is None or self._needs_a_target(value):
                head = f"{self._context.types(variable.type)} {head}"
            else:
                head = self.expressions.declarator(variable, is_var)
            head = ("const " if variable.constant else _REF_WORDS[variable.ref_kind]) + head
        return f"{head} = {self.expressions.assigned(value)}" if value else head

    def _needs_a_target(self, value: Expression) -> bool:
        """Whether `value` is target-typed, so that `var` cannot declare its variable."""
        while type(value) is Conversion and not value.is_explicit:
            value = value.operand
        return type(value) in _TARGET_TYPED or (type(value) is Literal and value.value is None)

    def _if(self, node: bound.If, keyword: str = "if") -> None:
        head = f"{keyword} ({self._text(node.condition)})"
        only = self._only(node.then)
        if only and type(only) in _EXITS and not node.otherwise:
            self._page.mark(only)
            self._head(node, f"{head} {self._simple(only)}")
        else:
            self._head(node, head)
            self.body(node.then)
        if node.otherwise is None:
            return
        if type(only := self._only(node.otherwise)) is bound.If:
            with self._scope(self._layout.bodies[node.otherwise][1]):
                self._if(only, "else if")
        elif any(map(self._is_shown, self._layout.bodies[node.otherwise][0])):
            self._page.line("else")
            self.body(node.otherwise)
        else:
            self._statements(self._layout.bodies[node.otherwise][0])

    def _only(self, body: Statement) -> Statement | None:
        """The one statement of a body that needs no braces."""
        statements, scope = self._layout.bodies[body]
        if len(statements) != 1 or scope.ahead:
            return None
        return None if type(body) is bound.Block and self._context.starts_with(body.span, "{") else statements[0]

    @contextmanager
    def _jumping(self, keywords: dict[Label, str]) -> Iterator[None]:
        outer, self._keywords = self._keywords, self._keywords | keywords
        yield
        self._keywords = outer

    def _loop_body(self, node: bound.Loop | bound.ForEach) -> None:
        with self._jumping({node.break_label: "break", node.continue_label: "continue"}):
            self.body(node.body)

    def _loop(self, node: bound.Loop) -> None:
        with self._scope(self._layout.heads[node]):
            condition = self._text(node.condition) if node.condition else ""
            if node.keyword == "for":
                initializers, steps = self._clauses(node.initializers), self._clauses(node.steps)
                self._head(node, f"for ({initializers}; {condition}; {steps})")
            else:
                self._head(node, "do" if node.keyword == "do" else f"while ({condition})")
            self._loop_body(node)
            if node.keyword == "do":
                self._page.line(f"while ({condition});", node.condition.span if node.condition else NOWHERE)

    def _clauses(self, statements: list[Statement]) -> str:
        """In the head of a `for`, where only the first declaration has a type."""
        shown = [statement for statement in spliced(statements) if self._is_shown(statement)]
        for statement in shown:
            self._page.mark(statement)
        self._layout.declarations.difference_update(shown[1:])
        return ", ".join(map(self._clause, shown))

    def _for_each(self, node: bound.ForEach) -> None:
        with self._scope(self._layout.heads[node]):
            match node.take:
                case bound.Declaration(variable=variable, is_var=is_var):
                    taken = _REF_WORDS[variable.ref_kind] + self.expressions.declarator(variable, is_var)
                case bound.ExpressionStatement(expression=Deconstruction(targets=targets)):
                    taken = creations.targets(self.expressions, targets)
                case _:
                    raise TypeError("a foreach declares its variables")
            self._page.mark(node.take)
            self._head(node, f"{'await ' if node.is_async else ''}foreach ({taken} in {self._text(node.collection)})")
            self._loop_body(node)

    def _switch(self, node: bound.Switch) -> None:
        self._head(node, f"switch ({self._text(node.subject)})")
        keywords = {section.label: self._goto_case(section) for section in node.sections} | {node.break_label: "break"}
        with self._page.braces(), self._scope(self._layout.heads[node]), self._jumping(keywords):
            for section in node.sections:
                statements = spliced(section.statements)
                is_short = len(statements) == 1 and type(statements[0]) is bound.Jump
                for case in section.cases:
                    self._head(case, self._case(case))
                if is_short:
                    self._page.places.setdefault(statements[0], len(self._page.lines) - 1)
                    self._page.write(f" {self._simple(statements[0])}")
                else:
                    with self._page.indented():
                        self._statements(statements)

    def _case(self, node: bound.Case) -> str:
        if node.pattern is None:
            return "default:"
        pattern = spell_pattern(self.expressions, node.pattern)
        guard = f" when {self._text(node.guard, COALESCE)}" if node.guard else ""
        return f"case {'var _' if pattern == '_' else pattern}{guard}:"

    def _goto_case(self, section: bound.Section) -> str:
        for case in section.cases:
            if isinstance(case.pattern, ComparisonPattern) and case.pattern.operator == "==" and not case.guard:
                return f"goto case {self._text(case.pattern.value)}"
        return "goto default"

    def _try(self, node: bound.Try) -> None:
        self._head(node, "try")
        self.body(node.body)
        for catch in node.catches:
            with self._scope(self._layout.heads[catch]):
                name = f" {self._locals.of(catch.variable)}" if catch.variable else ""
                type = catch.type or (catch.variable and catch.variable.type)
                caught = f" ({self._context.types(type)}{name})" if type else ""
                self._head(catch, f"catch{caught}{f' when ({self._text(catch.filter)})' if catch.filter else ''}")
                self.body(catch.body)
        if node.finally_body:
            self._page.line("finally")
            self.body(node.finally_body)

    def _using(self, node: bound.Using) -> None:
        keyword = "await using" if node.is_async else "using"
        if node in self._layout.using_declarations:
            self._line(node, f"{keyword} {self._resource(node)};")
            return
        with self._scope(self._layout.heads[node]):
            self._head(node, f"{keyword} ({self._resource(node)})")
            self.body(node.body)

    def _resource(self, node: bound.Using) -> str:
        self._page.mark(node.resource)
        return self._clause(node.resource) if isinstance(node.resource, Statement) else self._text(node.resource)

    def _spell_nested(self, node: Node) -> str:
        outer, self._page = self._page, Page(self._context.source, self._page.keeps_places)
        if type(node) is Lambda:
            self._lambda(node)
        elif isinstance(node, Statement):
            self._statement(node)
        inner, self._page = self._page, outer
        return outer.embed(inner)

    def _lambda(self, node: Lambda) -> None:
        parameters = node.method.parameters
        with self._locals.scope(parameters):
            written = self._context.written.function(node.span)
            is_typed = bool(written and written.parameters and written.parameters[0].type)
            listed = signatures.parameters(self.expressions, node.method, with_types=is_typed)
            attributes = signatures.attributes(self._context, written)
            result = (
                f"{signatures.result(self._context.types, node.method)} " if written and written.return_type else ""
            )
            if attributes or result or not listed.removeprefix("@").isidentifier():
                listed = f"{result}({listed})"
            head = f"{attributes}{signatures.modifiers(node.method.modifiers & {'static', 'async'})}{listed} =>"
            match only := self._only(node.body):
                case bound.Return(value=Expression() as value) | bound.ExpressionStatement(expression=value):
                    with self._scope(self._layout.bodies[node.body][1]):
                        self._page.mark(only)
                        self._page.line(f"{head} {self._text(value)}", node.span)
                case _:
                    self._page.line(head)
                    self.body(node.body)


def _is_dispatch(node: Statement) -> bool:
    """Whether it is a state dispatch, which has the spans of its awaits but must not take their comments."""
    if type(node) is not bound.If and type(node) is not bound.Switch:
        return False
    branches = [node.then] if isinstance(node, bound.If) else [s for each in node.sections for s in each.statements]
    inside = [inner for each in branches for inner in (each.statements if type(each) is bound.Block else [each])]
    return any(type(inner) is bound.Marker and inner.event == "resumed" for inner in inside)


_COMPOUNDS: dict[type[Statement], Callable[[BodyPrinter, Any], None]] = {
    bound.Block: BodyPrinter.body,
    bound.If: BodyPrinter._if,
    bound.Loop: BodyPrinter._loop,
    bound.ForEach: BodyPrinter._for_each,
    bound.Switch: BodyPrinter._switch,
    bound.Try: BodyPrinter._try,
    bound.Using: BodyPrinter._using,
    bound.Lock: BodyPrinter._lock,
    bound.LocalFunction: BodyPrinter._local_function,
    bound.Marker: BodyPrinter._marker,
    bound.LeftOut: BodyPrinter._left_out,
}
"""The printers of all statements but the one-line ones, to which the user's comments attach."""
