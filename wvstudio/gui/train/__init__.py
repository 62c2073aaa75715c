"""Choosing a model, training it, and the runs that it leaves."""
