"""Questions to runs and vectors: projections, evaluation, stability, comparison."""
