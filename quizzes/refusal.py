class Refusal(Exception):
    """A request that cannot be met as things stand. The message tells the user why, and what to do."""

    def __init__(self, message: str, status: int = 409) -> None:
        super().__init__(message)
        self.status = status
