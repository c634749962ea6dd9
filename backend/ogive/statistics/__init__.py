"""Statistics of an exam and of a fit, as numbers."""
