"""For students: training one step at a time."""
