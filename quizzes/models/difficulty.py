from django.db import models
from django.utils.translation import gettext_lazy as _

from quizzes.evidence import FEWEST_RESPONSES
from quizzes.models.question import Question

# Each name, and the chances of a right answer that it covers.
BANDS = {"hard": (_("Hard"), -1.0, 0.45), "medium": (_("Medium"), 0.45, 0.8), "easy": (_("Easy"), 0.8, 1.0)}
IS_KNOWN = models.Q(difficulty__responses__gte=FEWEST_RESPONSES)


class Difficulty(models.Model):
    """A question's Rasch difficulty, as a worker last measured it from the course's graded attempts."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="difficulty")
    logit = models.FloatField()
    error = models.FloatField()
    chance = models.FloatField(help_text="That a student of the course's average ability is right.")
    responses = models.PositiveIntegerField()

    @property
    def is_known(self) -> bool:
        return self.responses >= FEWEST_RESPONSES

    @property
    def band(self) -> str:
        return next(str(name) for name, _low, high in BANDS.values() if self.chance <= high)


def in_band(band: str) -> models.Q:
    """For questions."""
    _name, low, high = BANDS[band]
    return IS_KNOWN & models.Q(difficulty__chance__gt=low, difficulty__chance__lte=high)
