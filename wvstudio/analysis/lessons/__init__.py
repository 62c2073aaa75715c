"""Lessons: what one holds, the models that it trains, and its answers, read from those models."""
