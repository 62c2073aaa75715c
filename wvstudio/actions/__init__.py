"""Each thing that a user can do, once. The window, the command line and Python all call these.

A slow action takes a typed request, reports progress, and is cancelled by raising from that report.
It returns its result without changing the project, so that it can run in any thread; the caller
then adds the result.
"""
