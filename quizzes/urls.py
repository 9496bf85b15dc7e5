from django.urls import path

from quizzes.views import concepts, courses, notes, people, questions, quizzes

urlpatterns = [
    path("courses/new/", courses.new_course, name="new_course"),
    path("courses/<id:course_id>/rename/", courses.rename, name="rename_course"),
    path("courses/<id:course_id>/people/", people.people, name="people"),
    path("courses/<id:course_id>/people/new-link/", people.new_join_link, name="new_join_link"),
    path("people/<id:membership_id>/", people.person, name="person"),
    path("courses/<id:course_id>/notes/", notes.notes, name="notes"),
    path("courses/<id:course_id>/notes/progress/", notes.progress, name="notes_progress"),
    path("notes/<id:note_id>/", notes.note, name="note"),
    path("notes/<id:note_id>/delete/", notes.delete, name="delete_note"),
    path("courses/<id:course_id>/concepts/", concepts.concepts, name="concepts"),
    path("concepts/<id:concept_id>/", concepts.concept, name="concept"),
    path("concepts/<id:concept_id>/delete/", concepts.delete, name="delete_concept"),
    path("courses/<id:course_id>/questions/", questions.questions, name="questions"),
    path("questions/<id:question_id>/status/", questions.status, name="question_status"),
    path("courses/<id:course_id>/quizzes/new/", quizzes.new_quiz, name="new_quiz"),
    path("quizzes/<id:quiz_id>/edit/", quizzes.edit, name="edit_quiz"),
    path("quizzes/<id:quiz_id>/publish/", quizzes.publish, name="publish_quiz"),
    path("quizzes/<id:quiz_id>/close/", quizzes.set_open, {"is_open": False}, name="close_quiz"),
    path("quizzes/<id:quiz_id>/reopen/", quizzes.set_open, {"is_open": True}, name="reopen_quiz"),
    path("quizzes/<id:quiz_id>/release/", quizzes.release_keys, name="release_keys"),
    path("quizzes/<id:quiz_id>/delete/", quizzes.delete, name="delete_quiz"),
]
