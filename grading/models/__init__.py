from grading.models.attempt import GRACE, THE_ATTEMPT, Answer, Attempt, AttemptQuerySet, Mode, Waiver
from grading.models.marking import Action, Regrade, RegradeRequest, Ruling, ScoreChange, digest_of
from grading.models.practice import Exercise, Learner, Memory, MockExam, Repetition, Way
from grading.models.timeline import Heartbeat, Outage, Outcome, Save, TimeGiven, WrongCode

__all__ = [
    "GRACE",
    "THE_ATTEMPT",
    "Action",
    "Answer",
    "Attempt",
    "AttemptQuerySet",
    "Exercise",
    "Heartbeat",
    "Learner",
    "Memory",
    "MockExam",
    "Mode",
    "Outage",
    "Outcome",
    "Regrade",
    "RegradeRequest",
    "Repetition",
    "Ruling",
    "Save",
    "ScoreChange",
    "TimeGiven",
    "Waiver",
    "Way",
    "WrongCode",
    "digest_of",
]
