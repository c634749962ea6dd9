"""Errors of the services, besides `InputError`, `NotFound` and `Conflict`. Messages are shown to the user."""


class AuthenticationFailed(Exception):
    """The password or the session is not valid."""


class Forbidden(Exception):
    """The caller is identified, but the operation is not permitted."""


class RateLimited(Exception):
    """A rate limit was exceeded. It resets within `retry_after_seconds`."""

    def __init__(self, message: str, retry_after_seconds: int) -> None:
        super().__init__(message)
        self.retry_after_seconds = retry_after_seconds


class JobFailed(Exception):
    """A job that the request waited for failed, for a reason other than invalid input."""


class Unavailable(Exception):
    """No worker or no broker is available. A retry can succeed."""
