"""Await all the way: making a function async, and with it every function that calls it.

string Load() => LoadAsync().Result;        async Task<string> Load() => await LoadAsync();
void OnClick(...) { Show(Load()); }         async void OnClick(...) { Show(await Load()); }
"""

from movenext import syntax
from movenext.analysis.blocking_waits import AWAITABLE_FORMS, blocked_task
from movenext.analysis.conventions import (
    has_an_async_form,
    has_fixed_signature,
    interfaces_of,
    is_event_handler,
    is_last_chance,
    may_be_async_void,
    undeclared_interfaces,
    why_a_handler_cannot_await,
)
from movenext.analysis.faults import Remedy
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting
from movenext.analysis.history import grouped
from movenext.analysis.outline import NAMED_FUNCTIONS, Function
from movenext.analysis.wording import listed
from movenext.frameworks.efcore.advice import DB_CONTEXT
from movenext.semantics import core
from movenext.syntax.naming import called_name, last_name, receiver_of


class Awaiting:
    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.outline = editor.outline
        self.changed: list[str] = []
        """The functions that became async."""
        self._done: set[Function] = set()
        self._caveats: list[str] = []
        self._methods = grouped(
            self.outline.all(syntax.MethodDeclaration), lambda each: (each.name, len(each.parameters))
        )

    def title(self, start: str) -> str:
        return f"{start}, and make {listed(self.changed)} async" if self.changed else start

    @property
    def caveat(self) -> str:
        page = ['A Web Forms page also needs Async="true" in its @ Page directive.'] * ("Page_Load" in self.changed)
        return " ".join(dict.fromkeys(page + self._caveats))

    def await_call(self, call: syntax.Expression) -> None:
        self.editor.add_await(call)
        self.make_async(self.outline.function_of(call))

    def make_async(self, function: Function) -> None:
        """Makes the function async, and turns its blocking waits into awaits."""
        if function in self._done:
            return
        self._done.add(function)
        for each in function.own(syntax.Expression):
            self._unblock(each)
        node = function.node
        if function.is_async or function.is_top_level:
            return
        if isinstance(node, syntax.Lambda):
            self._change_lambda(function, node)
        elif isinstance(node, NAMED_FUNCTIONS):
            self.changed.append(function.name)
            self._change_method(function, node)
        elif isinstance(node, syntax.Accessor):
            self._change_getter(node)
        else:
            raise DoesNotFitError

    def await_callers(self, function: Function) -> None:
        outline = self.outline
        if not all(
            outline.is_call(outline.receiving_call(each), "Task.Run") for each in outline.mentions(function.node)
        ):
            raise DoesNotFitError
        for call in outline.calls_of(function):
            self.await_call(call)

    def _unblock(self, node: syntax.Expression) -> None:
        editor = self.editor
        if task := blocked_task(self.outline, node):
            editor.add_await(node, task)
            self._note_catches(node)
        elif isinstance(node, syntax.Invocation) and isinstance(node.target, syntax.MemberAccess):
            if self.outline.is_call(node, "Task.WaitAll", "Task.WaitAny"):
                editor.add_await(node)
                editor.edits.append((node.target.name_span, AWAITABLE_FORMS[node.target.name]))
            elif self.outline.is_call(node, "SemaphoreSlim.Wait"):
                editor.add_await(node)
                editor.edits.append((node.target.name_span, "WaitAsync"))

    def _note_catches(self, node: syntax.Expression) -> None:
        for statement in self.outline.tries_around(node):
            for clause in statement.catches:
                if clause.type and last_name(clause.type) == "AggregateException":
                    self._caveats.append(
                        f"An await throws the exception itself, so the catch on line {self.outline.line(clause)} "
                        "must name that in place of AggregateException."
                    )

    def _change_method(self, function: Function, node: syntax.MethodDeclaration | syntax.LocalFunction) -> None:
        editor, returned = self.editor, self.outline.text(node.return_type)
        if function.own(syntax.YieldReturn) or takes_a_reference(function):
            raise DoesNotFitError
        if returned == "void" and (
            is_last_chance(self.outline, function) or why_a_handler_cannot_await(self.outline, function)
        ):
            raise DoesNotFitError
        if self.outline.returns_task(function):
            editor.before(node.return_type, "async ")
            self._await_returns(function, node.body, has_result="<" in returned)
        elif returned == "void" and has_an_async_form(function):
            editor.splice(node.return_type.span.start, node.name_span.end, f"async Task {node.name}Async")
        elif returned == "void" and (
            is_event_handler(self.outline, function) or may_be_async_void(self.outline, function)
        ):
            editor.before(node.return_type, "async ")
        elif "override" in node.modifiers or node.name == "Dispose":
            raise DoesNotFitError
        else:
            editor.before(node.return_type, "async ")
            self.return_a_task(function, node)

    def return_a_task(self, function: Function, node: syntax.MethodDeclaration | syntax.LocalFunction) -> None:
        """Changes the return type to a task, along with the declaration in an interface and the callers of either."""
        outline, returned = self.outline, self.outline.text(node.return_type)
        interfaces = interfaces_of(outline, function)
        namesakes = [each for each in self._methods.get((node.name, len(node.parameters)), ()) if each is not node]
        declared = [each for each in namesakes if getattr(outline.parent(each), "name", "") in interfaces]
        if has_fixed_signature(outline, function) or (declared and len(namesakes) > 1):
            raise DoesNotFitError
        if "virtual" in node.modifiers:
            if any("override" in each.modifiers for each in namesakes):
                raise DoesNotFitError
            self._caveats.append(f"Each override of {node.name} must change too.")
        if unknown := undeclared_interfaces(outline, function):
            self._caveats.append(f"If {listed(unknown)} declares {node.name}, its return type must change there too.")
        for each in (node, *declared):
            self.editor.replace(each.return_type, "Task" if returned == "void" else f"Task<{returned}>")
            self.await_callers(outline.functions[each])

    def _await_returns(self, function: Function, body: syntax.Node | None, has_result: bool) -> None:
        """Awaits the returned tasks of a function that returned a task without being async."""
        editor = self.editor
        if isinstance(body, syntax.Expression):
            editor.add_await(body)
        for statement in function.own(syntax.Return):
            value = statement.value
            if value is None:
                continue
            is_last = isinstance(body, syntax.Block) and self._ends(statement, body)
            if has_result and isinstance(value, syntax.Invocation) and self.outline.is_call(value, "FromResult"):
                editor.splice(value.span.start, value.arguments[0].span.start)
                editor.splice(value.arguments[0].span.end, value.span.end)
            elif has_result:
                editor.add_await(value)
            elif last_name(value) == "CompletedTask":
                editor.delete(statement) if is_last else editor.replace(statement, "return;")
            else:
                editor.splice(statement.span.start, value.span.start, "await " if is_last else "{ await ")
                editor.after(statement, "" if is_last else " return; }")

    def _ends(self, statement: syntax.Statement, body: syntax.Block) -> bool:
        """Whether nothing else in the function can run after it."""
        node: syntax.Node = statement
        while node is not body:
            parent = self.outline.parent(node)
            if isinstance(parent, syntax.Block) and parent.statements[-1] is not node:
                return False
            if not isinstance(parent, syntax.Block | syntax.Using | syntax.Try | syntax.Catch | syntax.If):
                return False
            node = parent
        return True

    def _change_getter(self, accessor: syntax.Accessor) -> None:
        """Turns a property into a method, since a property cannot be async."""
        editor, outline = self.editor, self.outline
        owner = outline.parent(accessor)
        if not isinstance(owner, syntax.PropertyDeclaration) or len(owner.accessors) > 1 or accessor.body is None:
            raise DoesNotFitError
        quoted = (call.arguments[0].value for call in outline.all(syntax.Invocation) if called_name(call) == "nameof")
        if owner.name in map(last_name, quoted):
            raise DoesNotFitError
        is_taken = f"Get{owner.name}Async" in outline.identifiers
        name, body = editor.fresh_name(f"{'Load' if is_taken else 'Get'}{owner.name}Async"), accessor.body
        head = f"async Task<{outline.text(owner.type)}> {name}()"
        if isinstance(body, syntax.Block):
            text = editor.laid_out([head, *editor.block(editor.body_lines(body))], owner)
            editor.splice(owner.type.span.start, owner.span.end, text)
        else:
            editor.splice(owner.type.span.start, body.span.start, f"{head} => ")
            editor.splice(body.span.end, owner.span.end, ";")
        self.changed.append(f"{owner.name} (now {name})")
        if "public" in owner.modifiers:
            self._caveats.append("A data binding cannot call a method: store the result in a plain property.")
        for use in outline.mentions(owner):
            editor.splice(use.span.end - len(owner.name), use.span.end, f"{name}()")
            self.await_call(use)

    def _change_lambda(self, function: Function, node: syntax.Lambda) -> None:
        call, outline = self.outline.receiving_call(node), self.outline
        if outline.returns_task(function):
            method = outline.method_of(function)
            self.editor.before(node, "async ")
            self._await_returns(function, node.body, method is not None and method.return_type != core.TASK)
        elif isinstance(call, syntax.Invocation) and outline.is_call(call, "Parallel.For", "Parallel.ForEach"):
            self.parallel_async(call, node)
        elif call and outline.is_call(call, "Select") and not outline.is_stand_in(call):
            self.editor.before(node, "async ")
            self.await_all(call)
            self._caveats.append(f"The calls now run at the same time, so they must not share a {DB_CONTEXT}.")
        elif is_event_handler(outline, function) or function.is_endpoint or outline.is_call(call, "Run"):
            self.editor.before(node, "async ")
        else:
            raise DoesNotFitError

    def await_all(self, tasks: syntax.Expression) -> None:
        self.await_call(tasks)
        self.editor.before(tasks, "Task.WhenAll(")
        self.editor.after(tasks, ")")

    def parallel_async(self, call: syntax.Invocation, body: syntax.Lambda) -> None:
        """Rewrites `Parallel.ForEach(xs, x => ...)` as `await Parallel.ForEachAsync(xs, async (x, _) => ...)`."""
        if not body.parameters or len(body.parameters) > 1:
            raise DoesNotFitError
        adds = self.outline.calls("List.Add", "Dictionary.Add", "HashSet.Add", within=self.outline.functions[body])
        for items in filter(None, map(receiver_of, adds)):
            self._caveats.append(f"The bodies run at the same time, so {self.outline.text(items)} needs a lock.")
        self.editor.after(call.target, "Async")
        arrow = self.outline.source.text.rfind("=>", body.span.start, body.body.span.start)
        self.editor.splice(body.span.start, max(arrow, body.span.start), f"async ({body.parameters[0].name}, _) ")
        self.await_call(call)


def takes_a_reference(function: Function) -> bool:
    return any(
        each.modifiers & {"ref", "out", "in"} or (each.type and last_name(each.type) in ("Span", "ReadOnlySpan"))
        for each in function.parameters
    )


@rewriting
def await_all_the_way(editor: Editor, node: syntax.Node, start: str = "await it") -> Remedy:
    """Makes async the function around `node`, which blocks or returns a task."""
    awaiting = Awaiting(editor)
    awaiting.make_async(editor.outline.function_of(node))
    return editor.remedy(awaiting.title(start), awaiting.caveat)


@rewriting
def await_the_call(editor: Editor, call: syntax.Expression, caveat: str = "") -> Remedy:
    awaiting, parent = Awaiting(editor), editor.outline.parent(call)
    if isinstance(parent, syntax.Assignment) and last_name(parent.target) == "_":
        editor.splice(parent.span.start, call.span.start)
    awaiting.await_call(call)
    return editor.remedy(awaiting.title("await it"), caveat or awaiting.caveat)
