"""Model comparison: pointwise sums, LPML, DIC, WAIC and ranking."""
