"""Async functions and iterators become state machines. The three kinds share one way of writing `MoveNext`."""
