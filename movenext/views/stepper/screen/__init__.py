"""The stepper as a Textual app. Users' text goes in only as `rich.text.Text`, which is never read as markup."""

from movenext.views.stepper.screen.app import StepperApp

__all__ = ["StepperApp"]
