"""Statements that hold a suspension. Loops and switches become labels and gotos, for a machine to resume in."""

from msgspec.structs import replace

from movenext.lowering.factory import Factory
from movenext.lowering.spill.expressions import ExpressionSpiller
from movenext.lowering.spill.initializers import Bodies
from movenext.lowering.sugar import expand
from movenext.lowering.suspensions import Suspensions
from movenext.semantics.expressions import Await, Literal
from movenext.semantics.statements import (
    Block,
    Declaration,
    ExpressionStatement,
    ForEach,
    If,
    Lock,
    Loop,
    Switch,
    Try,
    Using,
)
from movenext.semantics.symbols import Label
from movenext.semantics.tree import Expression, Statement, children, map_children


class StatementSpiller:
    def __init__(self, bodies: Bodies, suspensions: Suspensions) -> None:
        self._bodies = bodies
        self._holds = suspensions.needs_spilling

    def block(self, block: Block) -> Block:
        return map_children(block, self.statement)

    def statement(self, node: Statement) -> Statement:
        if not self._holds(node):
            return node
        match node:
            case ExpressionStatement():
                return self._expression_statement(node)
            case Block():
                return self.block(node)
            case If():
                return self._if(node)
            case Loop():
                return self.block(_as_jumps(node))
            case Try():
                catches = [replace(catch, body=self.block(catch.body)) for catch in node.catches]
                finally_body = node.finally_body and self.block(node.finally_body)
                return Try(node.span, self.block(node.body), catches, finally_body)
            case ForEach(is_async=True) | Using():
                return self.statement(expand(node))
            case ForEach() | Lock() | Switch() if any(map(self._holds, children(node)[1:])):
                return self.statement(expand(node))
        spiller = self._spiller(node)
        if type(node) is Declaration and type(node.value) is Await:
            spiller.store(spiller.read(node.variable), node.value)
        else:
            spiller.statements.append(spiller.operands(node))
        return spiller.finish()

    def _expression_statement(self, node: ExpressionStatement) -> Statement:
        if type(node.expression) is Await and not self._holds(node.expression.operand):
            return node
        spiller = self._spiller(node)
        spiller.discard(node.expression, node.span)
        return spiller.finish()

    def _if(self, node: If) -> Statement:
        f = Factory(node.span)
        if self._holds(node.condition) and (self._holds(node.then) or self._holds(node.otherwise)):
            # The condition's temporaries end before the branches begin, which frees their fields as Roslyn does.
            end = Label("endIf")
            skip = Label("otherwise") if node.otherwise else end
            rest = [f.goto(end), f.place(skip), node.otherwise] if node.otherwise else []
            test = f.if_(f.negate(node.condition), f.goto(skip))
            return self.block(f.block(test, node.then, *rest, f.place(end), has_braces=False))
        spiller = self._spiller(node)
        condition = spiller.value_of(node.condition)
        otherwise = node.otherwise and self.statement(node.otherwise)
        spiller.statements.append(If(node.span, condition, self.statement(node.then), otherwise))
        return spiller.finish()

    def _spiller(self, node: Statement) -> ExpressionSpiller:
        return ExpressionSpiller(node.span, self._holds, self.statement, self._bodies)


def _as_jumps(loop: Loop) -> Block:
    """In Roslyn's order, which numbers the states: the condition comes last, unless it declares variables."""
    f = Factory(loop.span)
    start, test = Label("loop"), Label("loopTest")
    condition = None if _is_true(loop.condition) else loop.condition
    turn = [loop.body, f.place(loop.continue_label), *loop.steps]
    entry: list[Statement] = []
    if condition is None:
        turn.append(f.goto(start))
    elif loop.turn_locals and loop.keyword != "do":
        turn = [Factory(condition.span).if_(f.negate(condition), f.goto(loop.break_label)), *turn, f.goto(start)]
    else:
        if loop.keyword != "do":
            entry.append(f.goto(test))
            turn.append(f.place(test))
        turn.append(Factory(condition.span).if_(condition, f.goto(start)))
    if loop.turn_locals:
        turn = [f.block(*turn, locals=loop.turn_locals, has_braces=False)]
    statements = [*loop.initializers, *entry, f.place(start), *turn, f.place(loop.break_label)]
    return f.block(*statements, locals=loop.locals, has_braces=False)


def _is_true(condition: Expression | None) -> bool:
    return type(condition) is Literal and condition.value is True
