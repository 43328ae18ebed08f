"""Operators, names, accesses and lambdas."""

from typing import Any

from movenext import syntax as s
from movenext.grammar.builders.lists import Enclosed, as_tuple, items_of, over
from movenext.grammar.builders.signatures import Head
from movenext.grammar.builders.types import predefined_type
from movenext.grammar.tokens import Token, syntax_error

_PRECEDENCE = {
    operator: level
    for level, operators in enumerate(
        ("??", "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >> >>>", "+ -", "* / %")
    )
    for operator in operators.split()
}


def binary(left: s.Expression, operator: Token, right: s.Expression) -> s.Binary:
    span = over(left, right)
    # The grammar reads `a + b * c` from left to right, so `* c` has to be moved onto `b`.
    if isinstance(left, s.Binary) and _PRECEDENCE[left.operator] < _PRECEDENCE[operator.text]:
        return s.Binary(span, left.left, left.operator, binary(left.right, operator, right))
    return s.Binary(span, left, operator.text, right)


def assignment(target: s.Expression, operator: Token, value: s.Expression) -> s.Expression:
    receivers = []
    while isinstance(target, s.ConditionalAccess):
        receivers.append(target.receiver)
        target = target.when_not_null
    result: s.Expression = s.Assignment(over(target, value), target, operator.text, value)
    for receiver in reversed(receivers):
        result = conditional_access(receiver, result)
    return result


def conditional(
    condition: s.Expression, _mark: Token, when_true: s.Expression, _colon: Token, when_false: s.Expression
) -> s.Conditional:
    return s.Conditional(over(condition, when_false), condition, when_true, when_false)


def throw_expression(keyword: Token, operand: s.Expression) -> s.ThrowExpression:
    return s.ThrowExpression(over(keyword, operand), operand)


def ref_expression(keyword: Token, operand: s.Expression) -> s.RefExpression:
    return s.RefExpression(over(keyword, operand), operand)


def is_expression(operand: s.Expression, _keyword: Token, pattern: s.Pattern) -> s.Is:
    return s.Is(over(operand, pattern), operand, pattern)


def as_expression(operand: s.Expression, _keyword: Token, type: s.TypeSyntax) -> s.As:
    return s.As(over(operand, type), operand, type)


def range_expression(start: s.Expression | None, dots: Token, end: s.Expression | None) -> s.Range:
    return s.Range(over(start or dots, end or dots), start, end)


def switch_expression(
    operand: s.Expression, _keyword: Token, _opener: Token, arms: list[s.SwitchArm] | None, closer: Token
) -> s.SwitchExpression:
    return s.SwitchExpression(over(operand, closer), operand, as_tuple(arms))


def switch_arm(
    pattern: s.Pattern, _when: Token | None, guard: s.Expression | None, _arrow: Token, value: s.Expression
) -> s.SwitchArm:
    return s.SwitchArm(over(pattern, value), pattern, guard, value)


def prefix_operation(operator: Token, operand: s.Expression) -> s.Unary:
    return s.Unary(over(operator, operand), operator.text, operand)


def postfix_operation(operand: s.Expression, operator: Token) -> s.Postfix:
    return s.Postfix(over(operand, operator), operator.text, operand)


def await_expression(keyword: Token, operand: s.Expression) -> s.Await:
    return s.Await(over(keyword, operand), operand)


def cast(_marker: Token, opener: Token, type: s.TypeSyntax, _closer: Token, operand: s.Expression) -> s.Cast:
    return s.Cast(over(opener, operand), type, operand)


def conditional_access(receiver: s.Expression, when_not_null: s.Expression) -> s.ConditionalAccess:
    return s.ConditionalAccess(over(receiver, when_not_null), receiver, when_not_null)


def conditional_receiver(mark: Token) -> s.ConditionalReceiver:
    return s.ConditionalReceiver(mark.span)


def member_access(receiver: s.Expression, _dot: Token, name: Token, arguments: Enclosed | None) -> s.MemberAccess:
    return s.MemberAccess(over(receiver, arguments or name), receiver, name.value, name.span, items_of(arguments))


def pointer_access(pointer: s.Expression, arrow: Token, name: Token, arguments: Enclosed | None) -> s.MemberAccess:
    return member_access(s.Parenthesized(pointer.span, s.Unary(pointer.span, "*", pointer)), arrow, name, arguments)


def predefined_member(keyword: Token, dot: Token, name: Token, arguments: Enclosed | None) -> s.MemberAccess:
    return member_access(s.TypeExpression(keyword.span, predefined_type(keyword)), dot, name, arguments)


def invocation(target: s.Expression, arguments: Enclosed) -> s.Invocation:
    return s.Invocation(over(target, arguments), target, arguments.items)


def element_access(
    receiver: s.Expression, _opener: Token, arguments: list[s.Argument], closer: Token
) -> s.ElementAccess:
    return s.ElementAccess(over(receiver, closer), receiver, tuple(arguments))


def name(word: Token, arguments: Enclosed | None) -> s.Name:
    if arguments is None:
        return s.Name(word.span, word.value)
    return s.Name(over(word, arguments), word.value, arguments.items)


def aliased_name(alias: Token, _colons: Token, word: Token, arguments: Enclosed | None) -> s.Name:
    return s.Name(over(alias, arguments or word), word.value, items_of(arguments), alias.value)


def literal(token: Token) -> s.Literal:
    node: s.Literal = token.value
    return node


def interpolated_string(
    start: Token, parts: list[s.InterpolatedText | s.Interpolation], end: Token
) -> s.InterpolatedString:
    return s.InterpolatedString(
        over(start, end), tuple(part for part in parts if isinstance(part, s.Interpolation) or part.value)
    )


def interpolated_text(text: Token) -> s.InterpolatedText:
    return s.InterpolatedText(text.span, text.value)


def interpolation(
    opener: Token,
    value: s.Expression,
    _comma: Token | None,
    alignment: s.Expression | None,
    format: Token | None,
    closer: Token,
) -> s.Interpolation:
    return s.Interpolation(over(opener, closer), value, alignment, format.value if format else None)


def this(keyword: Token) -> s.This:
    return s.This(keyword.span)


def base(keyword: Token) -> s.Base:
    return s.Base(keyword.span)


def default(keyword: Token, _opener: Token | None, type: s.TypeSyntax | None, closer: Token | None) -> s.Default:
    return s.Default(over(keyword, closer or keyword), type)


def type_operator(keyword: Token, _opener: Token, type: s.TypeSyntax, closer: Token) -> s.Expression:
    return (s.TypeOf if keyword.text == "typeof" else s.SizeOf)(over(keyword, closer), type)


def ref_value(keyword: Token, *symbols: Any) -> s.Invocation:
    _, reference, _comma, type, closer = symbols
    arguments = reference, s.Argument(type.span, s.TypeExpression(type.span, type))
    return s.Invocation(over(keyword, closer), name(keyword, None), arguments)


def checked_expression(keyword: Token, _opener: Token, operand: s.Expression, closer: Token) -> s.CheckedExpression:
    return s.CheckedExpression(over(keyword, closer), keyword.text == "checked", operand)


def tuple_element(label: Token | None, _colon: Token | None, value: s.Expression) -> s.Argument:
    return s.Argument(over(label or value, value), value, label.value if label else None)


def parenthesized(opener: Token, elements: list[s.Argument], closer: Token) -> s.Expression:
    span = over(opener, closer)
    if len(elements) > 1:
        return s.Tuple(span, tuple(elements))
    if elements[0].name or isinstance(elements[0].value, s.DeclarationExpression):
        raise syntax_error(span, "a tuple needs at least two elements")
    return s.Parenthesized(span, elements[0].value)


def variable(_marker: Token, type: s.TypeSyntax, designation: s.Designation) -> s.DeclarationExpression:
    return s.DeclarationExpression(over(type, designation), type, designation)


def deconstruction(keyword: Token, designation: s.Designation) -> s.DeclarationExpression:
    return variable(keyword, s.NamedType(keyword.span, None, "var"), designation)


def lambda_expression(
    marker: Token,
    head: Head,
    _marker: Token | None,
    return_type: s.TypeSyntax | None,
    parameters: Enclosed,
    _arrow: Token,
    body: s.Block | s.Expression,
) -> s.Lambda:
    return s.Lambda(over(marker, body), head.attributes, head.modifiers, return_type, parameters.items, body)


def anonymous_method(
    marker: Token, head: Head, _keyword: Token, parameters: Enclosed | None, body: s.Block
) -> s.Lambda:
    return s.Lambda(
        over(marker, body), head.attributes, head.modifiers, None, parameters.items if parameters else None, body
    )
