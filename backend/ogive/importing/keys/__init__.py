"""Answer keys: their formats, their match with the items, and the versions that they belong to."""
