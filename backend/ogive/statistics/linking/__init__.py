"""Linking of two calibrations through their shared items."""
