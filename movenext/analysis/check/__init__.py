"""Running every entry of a codebase, slice by slice, and telling each finding once."""

from movenext.analysis.check.checking import Check, excerpt_to_show

__all__ = ["Check", "excerpt_to_show"]
