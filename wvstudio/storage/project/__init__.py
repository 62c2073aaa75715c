"""The project file: its format, its older versions, and saving without loss."""
