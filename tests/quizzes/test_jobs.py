"""Leases, which decide who may work on a job. Real workers run in tests/deployment."""

from datetime import timedelta

from django.utils import timezone

from quizzes import tasks
from quizzes.job_handlers import CHORES, perform
from quizzes.models import Job, WorkerBeat
from quizzes.services import jobs
from tests.support.notes import CELLS_FILE, METRICS_FILE
from tests.support.people import work


def claimed_then_abandoned():
    job = Job.objects.get()
    assert jobs.claim(job)
    assert not jobs.claim(Job.objects.get())
    Job.objects.update(lease_ends_at=timezone.now() - timedelta(seconds=1))
    return job


def test_an_abandoned_job_is_run_again_and_its_first_worker_is_shut_out(course):
    course.send(CELLS_FILE)
    abandoned = claimed_then_abandoned()
    assert not jobs.claim(Job.objects.get())
    perform(abandoned)
    assert (Job.objects.get().state, course.list("concepts")) == ("waiting", [])
    work()
    assert len(course.list("concepts")) == 6


def test_a_job_that_keeps_killing_its_worker_fails_and_can_be_sent_again(course):
    path = f"jobs/{course.send(CELLS_FILE).json()['job']}/"
    for _ in range(3):
        claimed_then_abandoned()
        jobs.claim(Job.objects.get())
    job = course.teacher.api("get", path)
    assert (job["state"], "stopped unexpectedly" in job["error"]) == ("failed", True)
    course.upload(CELLS_FILE)
    assert len(course.list("concepts")) == 6


def test_a_course_runs_one_import_at_a_time(course):
    course.send(CELLS_FILE)
    course.send(METRICS_FILE)
    assert [jobs.claim(job) for job in Job.objects.order_by("pk")] == [True, False]


def test_deleting_a_note_stops_its_import(course):
    note = course.send(CELLS_FILE).json()
    job = Job.objects.get()
    jobs.claim(job)
    course.teacher.post(f"/notes/{note['id']}/delete/")
    perform(job)
    assert course.teacher.api("get", f"jobs/{job.pk}/")["error"] == "The note was deleted."
    assert course.list("concepts") == []


def test_a_chore_that_fails_holds_up_no_other(db, monkeypatch, caplog):
    monkeypatch.setattr(tasks, "CHORES", ["math.sqrt", *CHORES])
    monkeypatch.setattr(tasks, "_next_chores", {})
    tasks.sweep()
    assert "A chore failed" in caplog.text
    assert WorkerBeat.objects.exists()
