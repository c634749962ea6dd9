"""A file becomes a response matrix."""
