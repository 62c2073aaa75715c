"""What can be asked of runs, vectors and texts. It knows no file format."""
