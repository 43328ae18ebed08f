"""The report of `check`, for people, editors and code scanning."""
