from collections import Counter

from django.core.management import call_command
from django.test import Client

from grading.marks import marks
from grading.models import Answer, Attempt
from grading.services.scoring import score_attempt
from grading.services.submitting import late_penalty
from quizsite.accounts.models import User
from quizzes.models import Course


def test_the_demo_s_history_is_consistent_and_has_something_for_every_report(db, monkeypatch):
    monkeypatch.setattr("quizsite.database.migrate", lambda: None)
    call_command("demo", students=1)
    demo, term = Course.objects.order_by("pk")
    assert "Simulated" in term.title
    assert not Attempt.objects.filter(quiz__course=demo).exists()
    assert [each.course for each in User.objects.get(username="demo-student-1").memberships.all()] == [demo]

    late = list(Attempt.objects.filter(penalty__gt=0))
    assert late
    for attempt in [*late, *Attempt.objects.filter(number=2)[:20]]:
        stored = attempt.score, attempt.penalty
        score_attempt(attempt)
        assert (attempt.score, late_penalty(attempt)) == stored

    exam = Answer.objects.filter(attempt__quiz__title="Exam 2").select_related("variant")
    miskeyed = exam.filter(position=2)
    favourite, count = Counter(each.reading["value"] for each in miskeyed).most_common(1)[0]
    assert count > 60
    assert len(miskeyed) >= 100
    assert not miskeyed[0].variant.marking["options"][int(favourite)]["correct"]
    precision = list(exam.filter(variant__question__calculation="precision"))
    assert sum("That is recall" in each.mark.feedback for each in marks(precision)) > len(precision) / 4

    browser = Client()
    browser.force_login(User.objects.get(username="demo-instructor"), "quizsite.accounts.backend.Backend")
    behind = browser.get(f"/courses/{term.pk}/scores/behind/").text
    for reason in ("Has slipped", "Has not submitted", "is below"):
        assert reason in behind
    scores = browser.get(f"/courses/{term.pk}/scores.csv").getvalue().decode()
    assert all(word in scores for word in ("missing", "excused", "left"))
    assert browser.get(late[0].get_absolute_url()).status_code == 200
    report = browser.get(f"/quizzes/{exam[0].attempt.quiz_id}/report/").text
    assert "miskeyed" in report
    assert "That is recall" in report
