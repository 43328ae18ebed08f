"""Text, spans, diagnostics and limits, and the tidying of a paste."""
