"""Decoding, tokenising, the vocabulary, and the corpus as integer arrays."""
