"""Integration over ability on a grid, and the person and item summaries that follow from it."""
