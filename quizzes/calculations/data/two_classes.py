"""Settings in which a model tells two classes apart."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True, slots=True)
class Setting:
    model: str
    task: str
    # These three label the table, and must be short enough for a phone.
    cases: str
    positive: str
    negative: str
    # Whether positives could be the larger class.
    common: bool = False

    @property
    def opening(self) -> str:
        return f"{self.task} The positive class is **{self.positive}**."

    def name(self, label: int) -> str:
        return self.positive if label else self.negative


SETTINGS = (
    Setting("filter", "A mail filter looks for spam.", "emails", "spam", "not spam", common=True),
    Setting(
        "test", "A clinic screens for an infection with a blood test.", "patients", "infected", "healthy"
    ),
    Setting("model", "A bank's model checks card payments for fraud.", "payments", "fraudulent", "genuine"),
    Setting("detector", "A factory's detector looks for faults in cast parts.", "parts", "faulty", "sound"),
    Setting("model", "An airline's model predicts delays.", "flights", "late", "on time", common=True),
    Setting("classifier", "A classifier looks for cancer in scans.", "tumours", "malignant", "benign"),
    Setting("model", "A shop's model hunts for fake product reviews.", "reviews", "fake", "real"),
    Setting("sorter", "An optical sorter picks out ripe fruit.", "plums", "ripe", "unripe", common=True),
    Setting("scanner", "A virus scanner checks downloads.", "files", "harmful", "safe"),
    Setting("model", "A weather model forecasts rain a day ahead.", "days", "rainy", "dry", common=True),
)
_COMMON_SETTINGS = tuple(setting for setting in SETTINGS if setting.common)


def setting_for(rng: Random, mostly_positive: bool) -> Setting:
    return rng.choice(_COMMON_SETTINGS if mostly_positive else SETTINGS)
