"""The job queue and its fit processes."""
