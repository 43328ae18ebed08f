"""What a run means: its verdict, findings and fixes, the search over schedules, and load."""
