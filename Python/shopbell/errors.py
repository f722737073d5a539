"""What this package raises."""


class ShopbellError(Exception):
    """The tool could not start, the store refused a request, or the webhook was out of reach."""


class ScenarioError(ShopbellError):
    """A scenario line is mistaken, was refused, or is an `expect` that failed."""

    def __init__(self, message: str, line: int | None = None, code: str | None = None) -> None:
        super().__init__(message)
        self.line: int | None = line
        """The line's number, from 1."""
        self.code: str | None = code
        """Why it was refused, after the earlier lines ran. None for a mistake, when none ran."""
