from quizzes.models.concept import Concept, Topic
from quizzes.models.course import Course, Membership, Role
from quizzes.models.job import Job, JobKind, JobState
from quizzes.models.note import Note, Picture
from quizzes.models.question import Question, Report, Status, Variant
from quizzes.models.quiz import Clashes, Level, Quiz, QuizState, Slot

__all__ = [
    "Clashes",
    "Concept",
    "Course",
    "Job",
    "JobKind",
    "JobState",
    "Level",
    "Membership",
    "Note",
    "Picture",
    "Question",
    "Quiz",
    "QuizState",
    "Report",
    "Role",
    "Slot",
    "Status",
    "Topic",
    "Variant",
]
