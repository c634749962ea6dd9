"""The generic detector: named rules for orientation, header rows, row roles and column roles."""
