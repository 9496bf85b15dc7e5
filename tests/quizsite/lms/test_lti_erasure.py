from django.core.management import call_command

from quizsite.lms.models import Identity, Passback


def test_an_erased_student_is_forgotten_here_and_keeps_their_grade_in_the_lms(lms, place, sweep):
    placed = place()
    placed.ann.sit(placed.quiz)
    placed.bob.sit(placed.quiz)
    sweep()
    call_command("erase_student", Identity.objects.get(subject="ann").user.username, "--yes")
    assert [each.subject for each in Passback.objects.all()] == ["bob"]
    assert not Identity.objects.filter(subject="ann").exists()
    sweep()
    assert lms.grades() == {"ann": 1, "bob": 1}
