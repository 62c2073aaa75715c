"""The analyses whose results a project keeps."""
