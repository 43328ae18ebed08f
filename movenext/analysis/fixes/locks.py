"""Turning `lock` statements into a SemaphoreSlim, so that the code inside them can await."""

from movenext import syntax
from movenext.analysis.faults import Remedy
from movenext.analysis.fixes.awaiting import Awaiting
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting


@rewriting
def await_under_a_semaphore(editor: Editor, blocking: syntax.Node) -> Remedy:
    outline = editor.outline
    held = outline.enclosing(blocking, syntax.Lock)
    gate = outline.declarator_of(held.operand) if held else None
    declaration = outline.parent(gate) if gate else None
    if not (gate and gate.value and isinstance(declaration, syntax.FieldDeclaration | syntax.LocalDeclaration)):
        raise DoesNotFitError
    uses = [outline.parent(each) for each in outline.mentions(gate)]
    locks = [each for each in uses if isinstance(each, syntax.Lock)]
    if locks != uses or len(declaration.declarators) > 1:
        raise DoesNotFitError
    editor.replace(declaration.type, "SemaphoreSlim")
    editor.replace(gate.value, "new SemaphoreSlim(1, 1)")
    editor.opened_locks += locks
    awaiting, function = Awaiting(editor), outline.function_of(blocking)
    awaiting.make_async(function)
    for statement in reversed(locks):
        owner, body = outline.function_of(statement), statement.body
        if not outline.siblings(statement):
            raise DoesNotFitError
        wait = f"await {gate.name}.WaitAsync();" if owner is function or owner.is_async else f"{gate.name}.Wait();"
        lines = editor.body_lines(body) if isinstance(body, syntax.Block) else editor.lines_of(body)
        editor.rewrite(statement, statement, [wait, *editor.with_finally(lines, f"{gate.name}.Release();")])
    title = awaiting.title("a lock cannot hold an await, so use a SemaphoreSlim and await it")
    return editor.remedy(title, "Unlike a lock, a SemaphoreSlim cannot be taken again by its holder.")
