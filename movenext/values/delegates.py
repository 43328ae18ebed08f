"""Multicast delegates."""

from movenext.values.objects import Delegate, Value, copied


class Multicast(Delegate):
    def __init__(self, parts: list[Delegate]) -> None:
        def invoke(*arguments: Value) -> Value:
            for part in parts:
                result = part.invoke(*map(copied, arguments))
            return result

        super().__init__(parts[0].type, invoke, parts[-1].method, parts[-1].target)
        self.parts = parts


def invocation_list(delegate: Delegate | None) -> list[Delegate]:
    if delegate is None:
        return []
    return delegate.parts if isinstance(delegate, Multicast) else [delegate]


def _joined(parts: list[Delegate]) -> Delegate | None:
    return Multicast(parts) if len(parts) > 1 else parts[0] if parts else None


def _same_calls(left: list[Delegate], right: list[Delegate]) -> bool:
    return len(left) == len(right) and all(
        a.method == b.method and a.target is b.target for a, b in zip(left, right, strict=True)
    )


def are_equal(left: Delegate | None, right: Delegate | None) -> bool:
    return _same_calls(invocation_list(left), invocation_list(right))


def combine(left: Delegate | None, right: Delegate | None) -> Delegate | None:
    if left is None or right is None:
        return right if left is None else left
    return _joined(invocation_list(left) + invocation_list(right))


def remove(source: Delegate | None, value: Delegate | None) -> Delegate | None:
    """Takes out the last run of calls that equals `value`."""
    parts, run = invocation_list(source), invocation_list(value)
    for start in range(len(parts) - len(run), -1, -1) if run else ():
        if _same_calls(parts[start : start + len(run)], run):
            return _joined(parts[:start] + parts[start + len(run) :])
    return source
