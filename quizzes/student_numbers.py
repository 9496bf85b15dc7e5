"""The numbers by which a registrar knows a course's students."""

from quizzes.models import Membership


def student_numbers(course_id: int) -> dict[int, str]:
    """By user id, dropped students included. Those without a number are left out."""
    numbered = Membership.with_dropped.filter(course=course_id).exclude(student_number="")
    return dict(numbered.values_list("user", "student_number"))


def number_key(number: str) -> str:
    """The same for each spelling of one number: spreadsheets drop leading zeros, and people add spaces."""
    bare = "".join(number.split()).casefold().removeprefix("'")
    return bare.lstrip("0") or bare[:1]
