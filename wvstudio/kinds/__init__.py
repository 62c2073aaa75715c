"""The kinds of result. Each is one file here, and one line in `catalogue.py`.

The window, the commands, Python, the report and the project file all draw from a kind's `KIND`.
"""
