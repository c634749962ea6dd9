"""Applies scoring rules to cells. Nothing here guesses: a row's score depends on the row and the rules."""
