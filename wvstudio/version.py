"""The version, apart from `__init__`, which would make an import circle."""

__version__ = "2.0.0"
