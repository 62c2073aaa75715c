"""A project in words: methods, the commands that repeat it, and the HTML report."""
