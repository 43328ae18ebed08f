"""Files, folders and projects as snippets: each slice of them goes through the stages as a paste would."""

from movenext.excerpts.excerpt import Excerpt
from movenext.excerpts.survey import Survey

__all__ = ["Excerpt", "Survey"]
