"""Searching the schedules of a run: a fixed few for `explain`, and all of them for `explore`."""
