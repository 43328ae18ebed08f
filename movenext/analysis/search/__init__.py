"""Searching the schedules of a run: a fixed few for `explain`, and all of them for `explore`."""

from movenext.analysis.search.exploration import MODEL, Exploration, Interrupted, Progress, Result, explore
from movenext.analysis.search.sampling import sample
from movenext.analysis.search.story import what_had_to_happen

__all__ = ["MODEL", "Exploration", "Interrupted", "Progress", "Result", "explore", "sample", "what_had_to_happen"]
