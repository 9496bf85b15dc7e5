from grading.models.attempt import GRACE, Answer, Attempt, AttemptQuerySet, Mode, Waiver
from grading.models.gradebook import Category, Excusal, Placement, Scale
from grading.models.marking import Action, Regrade, RegradeRequest, Ruling, ScoreChange, digest_of
from grading.models.timeline import Heartbeat, Outage, Outcome, Save, TimeGiven, WrongCode

__all__ = [
    "GRACE",
    "Action",
    "Answer",
    "Attempt",
    "AttemptQuerySet",
    "Category",
    "Excusal",
    "Heartbeat",
    "Mode",
    "Outage",
    "Outcome",
    "Placement",
    "Regrade",
    "RegradeRequest",
    "Ruling",
    "Save",
    "Scale",
    "ScoreChange",
    "TimeGiven",
    "Waiver",
    "WrongCode",
    "digest_of",
]
