"""Project files, vector files and other exports."""
