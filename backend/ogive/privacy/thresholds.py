"""The minimum numbers of persons behind a public value."""

MIN_GROUP_SIZE = 10
"""For a group, a class, an ability band, and the persons who were given an item."""

MIN_CELL_COUNT = 3
"""For a typed answer, and for a bin of the score histogram of a small class."""

MIN_ANONYMOUS_CLASS_SIZE = 30
"""In a smaller class, classmates can tell who is behind an extreme score or a rare answer."""
