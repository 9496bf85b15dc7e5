from datetime import UTC, datetime, timedelta


class Clock:
    def __init__(self):
        self.now = datetime.now(UTC).replace(second=0, microsecond=0)

    def advance(self, **span):
        self.now += timedelta(**span)

    def typed(self, **span):
        """A time from now, as a date field sends it."""
        return f"{self.now + timedelta(**span):%Y-%m-%dT%H:%M}"
