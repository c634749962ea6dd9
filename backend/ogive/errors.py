"""Errors whose message is written for the user."""


class InputError(ValueError):
    """The input file or options are invalid. The message states the cause and the remedy."""
