"""A small site on which most things have happened. Its scores are worked out by hand in SCORES."""

from decimal import Decimal
from types import SimpleNamespace

from django.utils import timezone

from quizsite.accounts.models import User
from quizzes.models import Accommodation, Membership
from tests.support.notes import CELLS_FILE
from tests.support.paper import Paper
from tests.support.people import Person
from tests.support.practising import Practising

SCORES = {"ada": 2, "ben": Decimal("1.5"), "cleo": 1}
TYPED = "0,667"


def live_in():
    """Ada is right twice, Ben once and has an appeal, Cleo sits on paper, and Dev has not yet submitted."""
    teacher = Person("teacher", can_teach=True)
    course = teacher.create_course("Biología")
    quiz = course.small_quiz(title="Midterm")
    people = {
        name: course.enrol(name, name=f"{name.title()} Ñandú") for name in ("ada", "ben", "cleo", "dev")
    }
    sittings = {}
    for name, city, share in [("ada", "Lima", TYPED), ("ben", "Quito", "2/3"), ("dev", "Lima", "1/3")]:
        sittings[name] = sitting = people[name].start(quiz)
        sitting.save(1, sitting.option(1, city))
        sitting.save(2, share)
    sittings["ada"].submit()
    sittings["ben"].submit()
    people["ada"].post(f"{sittings['ada'].path}report/1/", {"text": 'Tabs\tand \\N "quotes"', "regrade": ""})
    teacher.post(f"{sittings['ben'].path}mark/1/", {"points": "0.5", "comment": "Appeal"})
    paper = Paper(course, quiz)
    paper.type_in("cleo", paper.codes[0], "-", "0.67")
    practice = Practising.own_notes(people["ada"], CELLS_FILE)
    practice.right(practice.next())
    place = Membership.objects.get(user=people["ada"].user)
    Accommodation.objects.create(member=place, extra_minutes=10)
    Membership.objects.filter(user=course.enrol("gone").user).update(dropped_at=timezone.now())
    User.objects.create(username="deleted").delete()
    return SimpleNamespace(
        course=course, teacher=teacher, quiz=quiz, sittings=sittings, paper=paper, **people
    )
