"""Rendering of a result as tables, text, files and the HTML report."""
