from django.urls import path

from grading.practice.api import mock_exams, own_notes, practice

urlpatterns = [
    path("practice/", practice.Places.as_view()),
    path("courses/<id:course_id>/practice/next/", practice.Next.as_view()),
    path("courses/<id:course_id>/practice/mistakes/", practice.Mistakes.as_view()),
    path("courses/<id:course_id>/practice/mock-exams/", mock_exams.MockExams.as_view()),
    path("courses/<id:course_id>/mastery/", practice.MasteryByTopic.as_view()),
    path("exercises/<uuid:exercise_id>/", practice.OneExercise.as_view()),
    path("exercises/<uuid:exercise_id>/answer/", practice.AnswerExercise.as_view()),
    path("exercises/<uuid:exercise_id>/verdict/", practice.Verdict.as_view()),
    path("exercises/<uuid:exercise_id>/another/", practice.Another.as_view()),
    path("exercises/<uuid:exercise_id>/report/", practice.ReportExercise.as_view()),
    path("exercises/<uuid:exercise_id>/drop/", own_notes.Drop.as_view()),
    path("mock-exams/<uuid:mock_exam_id>/", mock_exams.OneMockExam.as_view()),
    path("mock-exams/<uuid:mock_exam_id>/answers/<id:position>/", mock_exams.Save.as_view()),
    path("mock-exams/<uuid:mock_exam_id>/submit/", mock_exams.Submit.as_view()),
    path("own-notes/", own_notes.OwnNotes.as_view()),
    path("own-notes/restore/", own_notes.Restore.as_view()),
    path("own-notes/<id:own_note_id>/", own_notes.OwnNote.as_view()),
    path("own-notes/<id:own_note_id>/cards/", own_notes.Cards.as_view()),
]
