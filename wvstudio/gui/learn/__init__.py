"""Lessons, and training one step at a time."""
