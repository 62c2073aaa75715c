"""For students: the lessons, and training one step at a time."""
