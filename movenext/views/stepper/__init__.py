"""Stepping through a run: one view model, and its two terminal front ends (`plain` and `screen`)."""

from movenext.views.stepper.navigation import Moment, Move, Navigation
from movenext.views.stepper.recording import Recording, record
from movenext.views.stepper.snapshot import Snapshot
from movenext.views.stepper.stepper import Stepper, on_host

__all__ = ["Moment", "Move", "Navigation", "Recording", "Snapshot", "Stepper", "on_host", "record"]
