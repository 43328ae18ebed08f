"""What the binder decided about one use of a stand-in, for the printer to spell and the library to act out."""

from typing import Literal

from msgspec import Struct

from movenext.semantics.types import Type


class StandInSite(Struct, eq=False):
    form: Literal["read", "call", "index", "new", "operator"]
    """A `read` or an `index` may also be the target of an assignment."""
    name: str
    """The member, the bare name or the operator. Empty for `index`, `new` and the call of a stand-in value."""
    path: str
    """How the user would name it, such as `repository.ReadAsync`."""
    owner: Type | None = None
    """The type before the dot of a static member."""
    type_arguments: tuple[Type, ...] = ()
