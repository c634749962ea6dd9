"""The one entry to the computing packages: it calls them and assembles their results into documents."""
