"""Detects the scoring rules of a class file, and adapts stored rules to a later file."""
