"""Questions to the runs, and to their vectors."""
