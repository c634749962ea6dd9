"""Entry points of the fit processes: each task decodes blobs, calls the pipeline and returns blobs."""
