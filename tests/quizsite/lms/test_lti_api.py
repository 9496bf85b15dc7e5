from tests.support.calls import done, listed, refusal


def test_a_program_follows_the_roster_and_the_scores(lms, course, teacher, student, place, sweep):
    assert "not connected" in refusal(teacher, "get", f"courses/{course.id}/lms/")
    placed = place()
    quiz = f"quizzes/{placed.quiz}/lms/"
    assert teacher.api("get", quiz) == {"way_in": "lms"}
    teacher.api("patch", quiz, {"way_in": "any"})
    student.start(placed.quiz).submit()
    placed.bob.launch()
    sweep()
    lms.enrol(ann="Learner", bob="Learner")
    job = teacher.api("post", f"courses/{course.id}/lms/roster/")["roster_job"]
    sweep()
    assert teacher.api("get", f"jobs/{job}/")["state"] == "done"
    assert [each["state"] for each in listed(teacher, f"{quiz}scores/")] == [
        "not_in_lms",
        "no_score",
        "no_score",
    ]
    ids = {
        each["lms_subject"]: each["id"]
        for each in listed(teacher, f"courses/{course.id}/people/", role="student")
    }
    done(teacher, "post", f"courses/{course.id}/lms/students/", {"entry": ids[""], "person": ids["ann"]})
    sweep()
    done(teacher, "post", f"{quiz}resend/")
    sweep()
    last = listed(teacher, f"{quiz}scores/")[-1]
    assert (last["person"], last["state"], last["score"], len(lms.posts)) == (ids["ann"], "sent", 0, 2)
