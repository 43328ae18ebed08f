"""Statements."""

from typing import Any

from msgspec.structs import replace

from movenext import syntax as s
from movenext.grammar.builders.lists import as_tuple, over
from movenext.grammar.tokens import Token, syntax_error
from movenext.source.diagnostics import SpanError

_LOCAL_MODIFIERS = frozenset(("const", "scoped"))
_LOCAL_FUNCTION_MODIFIERS = frozenset(("static", "async", "unsafe", "extern"))


def block(opener: Token, statements: list[s.Statement] | None, closer: Token) -> s.Block:
    return s.Block(over(opener, closer), as_tuple(statements))


def empty_statement(semicolon: Token) -> s.EmptyStatement:
    return s.EmptyStatement(semicolon.span)


def expression_statement(expression: s.Expression, semicolon: Token) -> s.Statement:
    span = over(expression, semicolon)
    if type(expression) is s.ThrowExpression:
        return s.Throw(span, expression.operand)
    # Refusing these here lets tidying see a diff's `+ Run();` and Markdown's `**Run();**` for what they are.
    subject = expression.target if type(expression) is s.Assignment else expression
    allowed = ("++", "--") if subject is expression else ("*",)
    if type(subject) in (s.Range, s.Binary) or (type(subject) is s.Unary and subject.operator not in allowed):
        raise SpanError(span, "only an assignment, a call, ++, --, await or new can be a statement", "CS0201", "syntax")
    return s.ExpressionStatement(span, expression)


def can_be_local(member: s.Member) -> bool:
    if isinstance(member, s.FieldDeclaration):
        return member.modifiers <= _LOCAL_MODIFIERS and not member.attributes
    return (
        isinstance(member, s.MethodDeclaration)
        and member.modifiers <= _LOCAL_FUNCTION_MODIFIERS
        and member.explicit_interface is None
        and (member.body is not None or "extern" in member.modifiers)
    )


def local_declaration(field: s.FieldDeclaration) -> s.LocalDeclaration:
    if not can_be_local(field):
        raise syntax_error(field.span, "a field cannot be declared inside a method; is a '}' missing before it?")
    return s.LocalDeclaration(field.span, field.modifiers, field.type, field.declarators)


def local_function(method: s.MethodDeclaration) -> s.LocalFunction:
    if modifiers := method.modifiers - _LOCAL_FUNCTION_MODIFIERS:
        raise syntax_error(
            method.span, f"a method inside another cannot be '{min(modifiers)}'; is a '}}' missing before it?"
        )
    if not can_be_local(method):
        raise syntax_error(method.return_type.span, f"expected ';' or an operator before '{method.name}'")
    return s.LocalFunction(
        method.span,
        method.attributes,
        method.modifiers,
        method.return_type,
        method.name,
        method.name_span,
        method.type_parameters,
        method.parameters,
        method.constraints,
        method.body,
    )


def variables(_marker: Token, type: s.TypeSyntax, declarators: list[s.Declarator]) -> s.LocalDeclaration:
    return s.LocalDeclaration(over(type, declarators[-1]), frozenset(), type, tuple(declarators))


def declarator(name: Token, _equals: Token | None, value: s.Expression | None) -> s.Declarator:
    return s.Declarator(over(name, value or name), name.value, name.span, value)


def buffer_declarator(name: Token, _opener: Token, size: s.Expression, closer: Token) -> s.Declarator:
    return s.Declarator(over(name, closer), name.value, name.span, None, size)


def using_declaration(
    awaited: Token | None, keyword: Token, declaration: s.LocalDeclaration, semicolon: Token
) -> s.LocalDeclaration:
    modifiers = frozenset(("await", "using") if awaited else ("using",))
    return replace(declaration, span=over(awaited or keyword, semicolon), modifiers=modifiers)


def labeled_statement(label: Token, _colon: Token, statement: s.Statement) -> s.Labeled:
    return s.Labeled(over(label, statement), label.value, statement)


def if_statement(keyword: Token, *symbols: Any) -> s.If:
    _, condition, _, then, _else, otherwise = symbols
    return s.If(over(keyword, otherwise or then), condition, then, otherwise)


def switch_statement(
    keyword: Token,
    operand: s.Expression,
    _opener: Token,
    items: list[s.SwitchLabel | s.Statement] | None,
    closer: Token,
) -> s.Switch:
    groups: list[tuple[list[s.SwitchLabel], list[s.Statement]]] = []
    for item in items or ():
        if isinstance(item, s.SwitchLabel):
            if not groups or groups[-1][1]:
                groups.append(([], []))
            groups[-1][0].append(item)
        elif groups:
            groups[-1][1].append(item)
        else:
            raise syntax_error(item.span, "expected 'case' or 'default' before this statement")
    sections = tuple(
        s.SwitchSection(over(labels[0], (body or labels)[-1]), tuple(labels), tuple(body)) for labels, body in groups
    )
    return s.Switch(
        over(keyword, closer), operand.expression if isinstance(operand, s.Parenthesized) else operand, sections
    )


def case_label(
    keyword: Token, pattern: s.Pattern, _when: Token | None, guard: s.Expression | None, colon: Token
) -> s.SwitchLabel:
    return s.SwitchLabel(over(keyword, colon), pattern, guard)


def default_label(keyword: Token, colon: Token) -> s.SwitchLabel:
    return s.SwitchLabel(over(keyword, colon), None, None)


def while_statement(
    keyword: Token, _opener: Token, condition: s.Expression, _closer: Token, body: s.Statement
) -> s.While:
    return s.While(over(keyword, body), condition, body)


def do_statement(keyword: Token, body: s.Statement, *symbols: Any) -> s.DoWhile:
    _while, _, condition, _, semicolon = symbols
    return s.DoWhile(over(keyword, semicolon), body, condition)


def for_statement(keyword: Token, *symbols: Any) -> s.For:
    _, start, _, condition, _, incrementors, _, body = symbols
    declaration, initializers = (start, ()) if isinstance(start, s.LocalDeclaration) else (None, start)
    return s.For(over(keyword, body), declaration, initializers, condition, incrementors, body)


def foreach_statement(awaited: Token | None, keyword: Token, *symbols: Any) -> s.ForEach:
    _, variable, _in, collection, _, body = symbols
    return s.ForEach(over(awaited or keyword, body), awaited is not None, variable, collection, body)


def break_statement(keyword: Token, semicolon: Token) -> s.Break:
    return s.Break(over(keyword, semicolon))


def continue_statement(keyword: Token, semicolon: Token) -> s.Continue:
    return s.Continue(over(keyword, semicolon))


def goto_statement(keyword: Token, label: Token, semicolon: Token) -> s.Goto:
    return s.Goto(over(keyword, semicolon), label.value)


def goto_case(keyword: Token, _case: Token, value: s.Expression, semicolon: Token) -> s.GotoCase:
    return s.GotoCase(over(keyword, semicolon), value)


def goto_default(keyword: Token, _default: Token, semicolon: Token) -> s.GotoCase:
    return s.GotoCase(over(keyword, semicolon), None)


def return_statement(keyword: Token, value: s.Expression | None, semicolon: Token) -> s.Return:
    return s.Return(over(keyword, semicolon), value)


def rethrow(keyword: Token, semicolon: Token) -> s.Throw:
    return s.Throw(over(keyword, semicolon), None)


def yield_return(keyword: Token, _return: Token, value: s.Expression, semicolon: Token) -> s.YieldReturn:
    return s.YieldReturn(over(keyword, semicolon), value)


def yield_break(keyword: Token, _break: Token, semicolon: Token) -> s.YieldBreak:
    return s.YieldBreak(over(keyword, semicolon))


def try_statement(
    keyword: Token, body: s.Block, catches: list[s.Catch], _finally: Token | None, finally_body: s.Block | None
) -> s.Try:
    return s.Try(over(keyword, finally_body or catches[-1]), body, tuple(catches), finally_body)


def try_finally(keyword: Token, body: s.Block, _finally: Token, finally_body: s.Block) -> s.Try:
    return s.Try(over(keyword, finally_body), body, (), finally_body)


def catch_clause(keyword: Token, *symbols: Any) -> s.Catch:
    _, type, name, _, _when, _, condition, _, body = symbols
    return s.Catch(over(keyword, body), type, name and name.value, name and name.span, condition, body)


def using_statement(awaited: Token | None, keyword: Token, *symbols: Any) -> s.Using:
    _, resource, _, body = symbols
    return s.Using(over(awaited or keyword, body), awaited is not None, resource, body)


def lock_statement(keyword: Token, _opener: Token, operand: s.Expression, _closer: Token, body: s.Statement) -> s.Lock:
    return s.Lock(over(keyword, body), operand, body)


def fixed_statement(
    keyword: Token, _opener: Token, declaration: s.LocalDeclaration, _closer: Token, body: s.Statement
) -> s.Fixed:
    return s.Fixed(over(keyword, body), declaration, body)


def context_block(keyword: Token, body: s.Block) -> s.ContextBlock:
    return s.ContextBlock(over(keyword, body), keyword.value, body)
