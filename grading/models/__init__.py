from grading.models.attempt import GRACE, THE_ATTEMPT, Answer, Attempt, AttemptQuerySet, Mode, Waiver
from grading.models.gradebook import Category, Excusal, Placement, Scale
from grading.models.marking import Action, Regrade, RegradeRequest, Ruling, ScoreChange, digest_of
from grading.models.practice import Exercise, Learner, Memory, MockExam, Repetition, Way
from grading.models.printing import (
    AnswerSheet,
    FileKind,
    PaperSize,
    PrintedFile,
    PrintedVersion,
    Printing,
    RemovedAttempt,
)
from grading.models.timeline import Heartbeat, Outage, Outcome, Save, TimeGiven, WrongCode

__all__ = [
    "GRACE",
    "THE_ATTEMPT",
    "Action",
    "Answer",
    "AnswerSheet",
    "Attempt",
    "AttemptQuerySet",
    "Category",
    "Excusal",
    "Exercise",
    "FileKind",
    "Heartbeat",
    "Learner",
    "Memory",
    "MockExam",
    "Mode",
    "Outage",
    "Outcome",
    "PaperSize",
    "Placement",
    "PrintedFile",
    "PrintedVersion",
    "Printing",
    "Regrade",
    "RegradeRequest",
    "RemovedAttempt",
    "Repetition",
    "Ruling",
    "Save",
    "Scale",
    "ScoreChange",
    "TimeGiven",
    "Waiver",
    "Way",
    "WrongCode",
    "digest_of",
]
