from quizzes.models.accommodation import Accommodation
from quizzes.models.bank import BankImport
from quizzes.models.concept import Concept, Topic
from quizzes.models.course import Course, Group, Membership, Role
from quizzes.models.difficulty import Difficulty
from quizzes.models.event import Event, EventKind
from quizzes.models.job import Job, JobKind, JobState, WorkerBeat
from quizzes.models.note import Note, Picture
from quizzes.models.question import Question, Report, Status, Variant
from quizzes.models.quiz import Clashes, Counts, Level, Purpose, Quiz, QuizState, Slot, WayIn, When
from quizzes.models.replay import Replay

__all__ = [
    "Accommodation",
    "BankImport",
    "Clashes",
    "Concept",
    "Counts",
    "Course",
    "Difficulty",
    "Event",
    "EventKind",
    "Group",
    "Job",
    "JobKind",
    "JobState",
    "Level",
    "Membership",
    "Note",
    "Picture",
    "Purpose",
    "Question",
    "Quiz",
    "QuizState",
    "Replay",
    "Report",
    "Role",
    "Slot",
    "Status",
    "Topic",
    "Variant",
    "WayIn",
    "When",
    "WorkerBeat",
]
