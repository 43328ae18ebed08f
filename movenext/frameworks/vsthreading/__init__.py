"""Microsoft.VisualStudio.Threading, as far as awaiting a scheduler."""

from movenext.frameworks.framework import Framework


class VsThreading(Framework):
    models = {"schedulers.cs": "AwaitExtensions TaskSchedulerAwaiter .GetAwaiter"}
