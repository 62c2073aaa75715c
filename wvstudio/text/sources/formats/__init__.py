"""A small reader for each kind of file. `kinds.py` lists them."""
