"""Telling a run in sentences: its verdict, a hang, the way an exception went, and the story of right code."""
