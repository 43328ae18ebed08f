"""Entity Framework."""

from movenext.frameworks.framework import Framework


class EntityFramework(Framework):
    roles = ("efcore.context:DATABASE",)
    stateful_bases = ("DbContext",)
    lifetimes = {"DbContext": "scoped", "DbContextPool": "scoped"}

    def is_a_query(self, type_name: str | None, name: str, members: list[str]) -> bool:
        from movenext.frameworks.efcore.context import DATABASE

        return DATABASE.fits(type_name, name) and {"AsEnumerable", *DATABASE.operations}.isdisjoint(members)
