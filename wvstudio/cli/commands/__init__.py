"""A function for each command. It turns arguments into a request, and a result into output."""
