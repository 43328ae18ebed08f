"""What a run leaves behind: its events, how it ended, and at a hang who waits for whom. Data only."""
