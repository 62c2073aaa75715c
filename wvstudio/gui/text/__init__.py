"""The open text, and how it is read."""
