"""Sorts the uses of a word into its senses."""
