"""A `BackgroundWorker` that the forms designer made, and whose handlers it subscribed in code that was not pasted."""

from functools import partial

from movenext.library import catalog
from movenext.library.standins.values import StandInValue, disclose
from movenext.library.threading.background_worker import ABILITIES, EVENTS, Worker, worker
from movenext.runtime.waitable import current_thread, current_world
from movenext.semantics import core
from movenext.semantics.types import NamedType
from movenext.values.objects import Delegate, Value
from movenext.values.strand import NotModeled


class _Designer:
    def __init__(self) -> None:
        self.handlers: dict[str, Delegate] = {}
        """The offered handlers, by the method's name."""
        self.workers: dict[str, Worker] = {}
        self.started: Worker | None = None
        """The worker that the run began with, which any other name is then taken to mean."""


def offer_handler(name: str, handler: Delegate) -> None:
    current_world().state(_Designer).handlers[name] = handler


def designed_worker(name: str) -> Worker:
    designer = current_world().state(_Designer)
    if designer.started:
        return designer.started
    made = designer.workers[name] = Worker(worker.type)
    made.values |= dict.fromkeys(ABILITIES, True)
    for event in EVENTS:
        made.values[event] = Delegate(catalog.definition(f"{event}EventHandler").type, partial(_raise, name, event))
    return made


def start_worker_of(handler_name: str) -> None:
    """Starts the worker, for a snippet that shows a `DoWork` handler but not who starts it."""
    designer, name = current_world().state(_Designer), handler_name.rpartition("_")[0]
    designer.started = (
        designer.workers.get(name) or next(iter(designer.workers.values()), None) or designed_worker(name)
    )
    designer.started.start(StandInValue(core.UNKNOWN, "e.Argument"))


def _raise(owner: str, event: str, sender: Worker, arguments: Value) -> None:
    """Calls the event's handler: the one named after the worker, or else the only one of its kind."""
    fitting = {
        name: handler
        for name, handler in current_world().state(_Designer).handlers.items()
        if isinstance(handler.type, NamedType) and handler.type.arguments[-1] == arguments.type
    }
    own = [name for name in fitting if name.lower().strip("_").startswith(f"{owner.lower().strip('_')}_")]
    if own or len(fitting) == 1:
        name = (own or list(fitting))[0]
        disclose(name, f"handles the {event} event of a BackgroundWorker")
        fitting[name].invoke(sender, arguments)
    elif event == "DoWork" and sender.operation:
        current_thread().frames.append([sender.operation.place])  # So that the refusal points at RunWorkerAsync.
        raise NotModeled(f"a BackgroundWorker whose DoWork handler is not in the snippet ({owner})")
