"""Evaluation, stability, comparison, sweeps, and their saved results."""
