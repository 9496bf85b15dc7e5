from django.urls import path

from grading.practice.views import exercises, mock_exams, overview, own_notes

urlpatterns = [
    path("courses/<id:course_id>/practice/", overview.overview, name="practice"),
    path("courses/<id:course_id>/practice/next/", exercises.ask_next, name="next_exercise"),
    path("exercises/<uuid:exercise_id>/", exercises.exercise, name="exercise"),
    path("exercises/<uuid:exercise_id>/another/", exercises.another, name="another_exercise"),
    path("exercises/<uuid:exercise_id>/verdict/", exercises.verdict, name="exercise_verdict"),
    path("exercises/<uuid:exercise_id>/drop/", exercises.drop, name="drop_question"),
    path("exercises/<uuid:exercise_id>/report/", exercises.report, name="report_exercise"),
    path("courses/<id:course_id>/practice/mock-exam/", mock_exams.start, name="start_mock_exam"),
    path("mock-exams/<uuid:mock_exam_id>/", mock_exams.mock_exam, name="mock_exam"),
    path("own-notes/", own_notes.own_notes, name="own_notes"),
    path("own-notes/restore/", own_notes.restore, name="restore_questions"),
    path("own-notes/<id:own_note_id>/", own_notes.own_note, name="own_note"),
    path("own-notes/<id:own_note_id>/delete/", own_notes.delete, name="delete_own_note"),
]
