"""`Action`, `Func` and the other general delegate types, and `EventArgs`."""

from movenext.library.declaration import declare, declare_delegate
from movenext.library.system.objects import Plain

_MOST_PARAMETERS = 16

for _count in range(_MOST_PARAMETERS + 1):
    _suffixes = [""] if _count == 1 else [str(number + 1) for number in range(_count)]
    _inputs = [f"in T{suffix}" for suffix in _suffixes]
    _parameters = ", ".join(f"T{suffix} arg{suffix}" for suffix in _suffixes)
    declare_delegate("System", f"Action<{', '.join(_inputs)}>" if _count else "Action", "void", _parameters)
    declare_delegate("System", f"Func<{', '.join([*_inputs, 'out TResult'])}>", "TResult", _parameters)

declare_delegate("System", "Predicate<in T>", "bool", "T obj")
declare_delegate("System", "Comparison<in T>", "int", "T x, T y")
declare_delegate("System", "Converter<in TInput, out TOutput>", "TOutput", "TInput input")
declare_delegate("System", "EventHandler", "void", "object sender, EventArgs e")
declare_delegate("System", "EventHandler<in TEventArgs>", "void", "object sender, TEventArgs e")

event_args = declare("System", "class EventArgs")
_EMPTY = Plain(event_args.type)
event_args.member("EventArgs()")(Plain)
event_args.member("static EventArgs Empty { get; }")(lambda: _EMPTY)
