"""Lesson files, and the answers that a student has given."""
