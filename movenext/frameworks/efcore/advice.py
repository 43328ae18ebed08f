"""What findings say about work that may share a DbContext."""

DB_CONTEXT = "DbContext"
OWN_CONTEXT = "Await each operation before the next starts, or give each its own context from IDbContextFactory."


def may_share_a_connection(receiver: str) -> bool:
    """Whether the receiver's name suggests that a DbContext stands behind it."""
    return any(word in receiver.lower() for word in ("repo", "session", "unitofwork", "uow", "store", "manager"))
