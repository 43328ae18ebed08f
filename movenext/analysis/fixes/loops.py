"""Turning a lambda over a collection into a loop that can await."""

from movenext import syntax
from movenext.analysis.fixes.editing import DoesNotFitError, Editor
from movenext.syntax.naming import receiver_of


def loop_head(editor: Editor, call: syntax.Invocation, body: syntax.Lambda) -> str:
    """`foreach (var x in xs)`, for `xs.Method(x => ...)`."""
    items = receiver_of(call)
    if items is None or not body.parameters or len(body.parameters) > 1:
        raise DoesNotFitError
    return f"foreach (var {body.parameters[0].name} in {editor.outline.text(items)})"


def for_each_as_loop(editor: Editor, call: syntax.Invocation, body: syntax.Lambda) -> None:
    statement = editor.outline.parent(call)
    if not editor.outline.is_call(call, "ForEach") or not isinstance(statement, syntax.ExpressionStatement):
        raise DoesNotFitError
    for jump in editor.outline.functions[body].own(syntax.Return):
        if editor.outline.loop_around(jump):
            raise DoesNotFitError
        editor.replace(jump, "continue;")
    editor.rewrite(statement, statement, [loop_head(editor, call, body), *editor.block(editor.body_lines(body.body))])
