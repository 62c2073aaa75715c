"""CBOW and skip-gram, their output layers, and the kernel that speeds them up."""
