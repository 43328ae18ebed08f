"""Which variables become fields of a machine, and which field each one gets.

Release hoists only what is needed after a suspension, and lets a later local take over the field of one whose scope
has ended. Debug hoists every variable of the user's.
"""

from collections import Counter
from itertools import count

from movenext.binding.flow.walker import Use
from movenext.lowering.machines.flow import lifetimes
from movenext.lowering.machines.machine_type import MachineType
from movenext.lowering.relocation import Locals
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.expressions import Await, Lambda, This
from movenext.semantics.hierarchy import is_reference_type, kind_of
from movenext.semantics.statements import Block, Loop
from movenext.semantics.symbols import Field, Variable
from movenext.semantics.tree import Statement, walk
from movenext.semantics.types import NamedType, Type
from movenext.source.diagnostics import SpanError

_IN_DEBUG = "a Debug build keeps every variable, for the debugger to show"
_TEMPORARIES = {
    "pendingException": "any exception that was caught",
    "pendingCatch": "which `catch` was chosen",
    "pendingBranch": "which jump left the `try`",
    "pendingResult": "the value being returned",
    "enumerator": "the enumerator of the `foreach`",
    "index": "the position of the `foreach`",
    "items": "the collection",
    "resource": "what the `using` disposes",
    "subject": "what the `switch` tests",
    "made": "the object being initialized",
    "awaited": "the result of an earlier await",
}
_MOST_USES_TOLD = 3
"""How many of the variables that reuse one field are named in its comment."""


class Hoisting:
    def __init__(self, machine: MachineType, body: Block, keeps_arguments: bool = False) -> None:
        """With `keeps_arguments`, each parameter gets a second field, from which every enumeration starts."""
        function = machine.function
        self.this = Variable("this", function.container.type, "parameter")
        self.fields: dict[Variable, Field] = {}
        self.arguments: dict[Variable, Field] = {}
        """Where the stub stores `this` and each parameter."""
        self._machine = machine
        self._is_debug = machine.output.debug
        self._numbers = count(1)
        self._closure_numbers = self._numbers if self._is_debug else count(1)
        self._free: dict[Type, list[Field]] = {}
        self._takeovers: Counter[Field] = Counter()
        self._awaiters: dict[Type, Field] = {}

        found = lifetimes(body, function.parameters, self.this)
        self._uses, self.doubtful = found.uses, found.doubtful
        for variable, use in self._uses.items():
            _check_can_be_field(variable, use)
        for variable in self._lasting_variables(body):
            field = self.fields[variable] = self._lasting_field(variable)
            if variable.kind == "parameter":
                can_change = variable is not self.this or kind_of(variable.type) == "struct"
                self.arguments[variable] = self._pristine_field(field) if keeps_arguments and can_change else field
        self._lasting = set(self.fields)

    def is_hoisted(self, variable: Variable) -> bool:
        return variable in self.fields or variable in self._uses or variable in self._machine.output.long_lived

    def store_arguments(self, machine: Variable) -> list[Statement]:
        """For the stub: copies `this` and the parameters into a new machine."""
        f = self._machine.factory
        return [
            f.assign(f.field(machine, field), This(f.span, variable.type) if variable is self.this else variable)
            for variable, field in self.arguments.items()
        ]

    def enter(self, locals: Locals) -> None:
        for local in locals:
            if self.is_hoisted(local) and local not in self._lasting:
                self.fields[local] = self._reused_field(local) or self._local_field(local)

    def leave(self, locals: Locals) -> list[Field]:
        """Gives the fields that should be cleared, so as not to keep objects alive."""
        fields = {local: self.fields[local] for local in locals if local in self.fields}
        if not self._is_debug:
            for local, field in fields.items():
                if local not in self._lasting:
                    self._free.setdefault(field.type, []).append(field)
        return [field for field in fields.values() if may_hold_references(field.type)]

    def fields_of_locals(self) -> list[Field]:
        """The fields of hoisted locals that may keep an object alive."""
        fields = (field for variable, field in self.fields.items() if variable.kind != "parameter")
        return [field for field in dict.fromkeys(fields) if may_hold_references(field.type)]

    def awaiter_field(self, awaiter: Type) -> Field:
        """Only one await is pending at a time, so one field serves each type, and one all classes."""
        type = core.OBJECT if is_reference_type(awaiter) else awaiter
        if type not in self._awaiters:
            what = "awaiter, if that is an object," if type == core.OBJECT else f"`{display(type)}`"
            name, reason = f"<>u__{len(self._awaiters) + 1}", f"holds the {what} while the method is suspended"
            self._awaiters[type] = self._machine.add_field(name, "pendingAwaiter", type, reason)
        return self._awaiters[type]

    def _lasting_variables(self, body: Block) -> list[Variable]:
        """The variables that keep one field for the whole method, in the order of their fields."""
        function, output = self._machine.function, self._machine.output
        this = [] if function.is_static else [self.this]
        if not self._is_debug:
            used = [v for v in self._uses if v.kind == "parameter" or _is_closure(v)]
            return used + this if function.container.kind == "struct" and self.this not in used else used
        locals = [
            local
            for node in walk(body, stop=Lambda)
            for local in (*getattr(node, "locals", ()), *(node.turn_locals if isinstance(node, Loop) else ()))
            if self.is_hoisted(local) or (_is_for_debugger(local) and local not in output.short_lived)
        ]
        return [*filter(_can_be_field, function.parameters), *this, *dict.fromkeys(locals)]

    def _lasting_field(self, variable: Variable) -> Field:
        add_field = self._machine.add_field
        if variable is self.this:
            return add_field("<>4__this", "self", variable.type, self._reason(variable))
        if variable.kind == "parameter":
            return add_field(variable.name, variable.name.strip("<>"), variable.type, self._reason(variable))
        if _is_closure(variable):
            return add_field(f"<>8__{next(self._closure_numbers)}", "closure", variable.type, self._reason(variable))
        return self._local_field(variable)

    def _pristine_field(self, working: Field) -> Field:
        name, reason = working.legal_name, "as it was passed, for each enumeration to start from"
        return self._machine.add_field(f"<>3__{working.name}", f"{name}Argument", working.type, f"`{name}` {reason}")

    def _local_field(self, local: Variable) -> Field:
        number = next(self._numbers)
        if local.kind == "local":
            name = f"<{local.name}>5__{number if self._is_debug else number + 1}"
        else:
            name = f"<>s__{number}" if self._is_debug else f"<>7__wrap{number}"
        return self._machine.add_field(name, local.name, local.type, self._reason(local))

    def _reused_field(self, local: Variable) -> Field | None:
        free = self._free.get(local.type)
        if not free:
            return None
        field = free.pop()
        self._takeovers[field] += 1
        if self._takeovers[field] < _MOST_USES_TOLD:
            self._machine.reasons[field] += f"; reused: {self._reason(local)}"
        elif self._takeovers[field] == _MOST_USES_TOLD:
            self._machine.reasons[field] += "; and reused again"
        return field

    def _reason(self, variable: Variable) -> str:
        use = self._uses.get(variable)
        if variable is self.this:
            if kind_of(variable.type) == "struct":
                return "a copy of `this`: the caller's struct does not see what the method changes"
            if use and _is_closure(variable):
                return "holds the variables that the function captures"
            return "the method uses `this`" if use else _IN_DEBUG
        if use is None:
            return "which jump to make after a `finally` that awaits" if variable.kind == "temporary" else _IN_DEBUG
        if use.suspension is None:
            return f"the parameter `{variable.name}` is used by the method"
        keyword = "await" if isinstance(use.suspension, Await) else "`yield return`"
        line = self._machine.output.unit.source.line_of(use.suspension.span.start)
        where = f"after the {keyword} on line {line}"
        if _is_closure(variable):
            return f"holds captured variables, which are used {where}"
        if variable.kind == "local":
            return f"`{variable.name}` is read {where}"
        return f"{_TEMPORARIES.get(variable.name, 'an operand that was evaluated first')} is needed {where}"


def may_hold_references(type: Type) -> bool:
    return type not in core.NUMERIC_TYPES and type != core.BOOL and kind_of(type) != "enum"


def _is_closure(variable: Variable) -> bool:
    return isinstance(variable.type, NamedType) and variable.type.definition.origin == "closure"


def _is_ref_struct(type: Type) -> bool:
    return isinstance(type, NamedType) and "ref" in type.definition.modifiers


def _can_be_field(variable: Variable) -> bool:
    return variable.ref_kind is None and not _is_ref_struct(variable.type)


def _is_for_debugger(local: Variable) -> bool:
    return local.kind == "local" and local.constant is None and _can_be_field(local)


def _check_can_be_field(variable: Variable, use: Use) -> None:
    if use.suspension is None or _can_be_field(variable):
        return
    across = "an await" if isinstance(use.suspension, Await) else "a yield return"
    because = f"cannot be kept across {across}, because what is kept there may move to the heap"
    if variable.ref_kind is None:
        raise SpanError(use.node.span, f"a value of the ref struct '{display(variable.type)}' {because}", "CS4007")
    if variable.kind == "local":
        raise SpanError(use.node.span, f"the ref local '{variable.name}' {because}", "CS9217")
    raise SpanError(variable.span, f"a reference that a call returned {because}", "CS8178")
