"""`System.Diagnostics.Process`."""

from movenext.frameworks.framework import Framework


class Processes(Framework):
    roles = ("processes.pipes:PROCESS",)
