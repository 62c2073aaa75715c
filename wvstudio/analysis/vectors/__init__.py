"""Word vectors to explore: arithmetic, projections and maps."""
