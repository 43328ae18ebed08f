"""Entity Framework."""

from movenext.frameworks.framework import Framework


class EntityFramework(Framework):
    roles = ("efcore.context:DATABASE",)
    stateful_bases = ("DbContext",)
    lifetimes = {"DbContext": "scoped", "DbContextPool": "scoped"}
