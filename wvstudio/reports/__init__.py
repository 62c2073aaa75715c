"""The HTML report, with its drawings and the commands that repeat each run."""
