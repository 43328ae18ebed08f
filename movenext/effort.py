"""What the runs of one snippet have cost. It counts work and not time, so that every machine gives the same answer."""

_STEPS_PER_RUN = 1_500
_STEPS_PER_EVENT = 6
_SLOWER_WITH_A_CHOOSER = 3


class Effort:
    """In steps of the interpreter. Starting a run, and tracing an event, are each worth a number of them."""

    def __init__(self) -> None:
        self.spent = 0

    def add_run(self, steps: int, events: int, has_a_chooser: bool) -> None:
        self.spent += (
            _STEPS_PER_RUN + steps * (_SLOWER_WITH_A_CHOOSER if has_a_chooser else 1) + _STEPS_PER_EVENT * events
        )
