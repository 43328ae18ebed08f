"""Microsoft.VisualStudio.Threading: joinable tasks, and awaiting a scheduler."""

from movenext.frameworks.framework import DeliberateWait, Framework

_JOINING = DeliberateWait(
    limit="runs only the work that it has started or joined, and this is neither",
    cure="Start the work inside Run, or start it with RunAsync and await that JoinableTask itself, not its Task. "
    "Reach the UI thread with SwitchToMainThreadAsync, never with Invoke.",
)


class VsThreading(Framework):
    models = {
        "factory": "JoinableTaskFactory JoinableTaskContext JoinableTask JoinableTaskCreationOptions",
        "schedulers.cs": "AwaitExtensions TaskSchedulerAwaitable TaskSchedulerAwaiter .GetAwaiter .SwitchTo",
        "cancellation.cs": "ThreadingTools CombinedCancellationToken .WithCancellation .CombineWith",
    }
    deliberate_waits = dict.fromkeys(("JoinableTaskFactory.Run", "JoinableTask.Join"), _JOINING)

    def type_of_receiver(self, receiver: str, method: str) -> str | None:
        """Applications also give controls a `SwitchToMainThreadAsync` extension, which calls the factory's."""
        is_factory = receiver.lower().endswith(("joinabletaskfactory", "jtf")) or method == "SwitchToMainThreadAsync"
        return "JoinableTaskFactory" if is_factory else None
