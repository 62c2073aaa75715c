"""The transformer: its block, the language model made of blocks, and how it is shown."""
