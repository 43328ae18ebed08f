"""Latency and threads when an entry point gets many requests."""

from movenext.analysis.load.report import Bottleneck, Failure, LoadReport, Moment
from movenext.analysis.load.sending import MOST_REQUESTS, Progress, load

__all__ = ["MOST_REQUESTS", "Bottleneck", "Failure", "LoadReport", "Moment", "Progress", "load"]
