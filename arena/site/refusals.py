"""Why the site does not do what it was asked, each with the status that the API gives it."""

from http import HTTPStatus

from arena.errors import ArenaError


class Refusal(ArenaError):
    status = HTTPStatus.BAD_REQUEST

    def __init__(self, message: str, **typed: str) -> None:
        super().__init__(message)
        self.typed = typed  # by field, for the form to show again


class Unknown(Refusal):
    status = HTTPStatus.UNAUTHORIZED


class Forbidden(Refusal):
    status = HTTPStatus.FORBIDDEN


class TooLarge(Refusal):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class TooOften(Refusal):
    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds  # until it is allowed again
