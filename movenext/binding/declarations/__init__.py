"""From declarations to symbols, and from their bodies to bound blocks."""
