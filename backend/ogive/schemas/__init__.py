"""The REST and stored documents. Their attribute names are the stored keys."""
