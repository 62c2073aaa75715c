"""Reads documents into a corpus."""
