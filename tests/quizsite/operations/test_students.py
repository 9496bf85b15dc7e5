import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import CASCADE
from django.test import Client
from django.utils import timezone

from grading.models import AnswerSheet, Attempt, ScoreChange
from quizsite.accounts.models import User
from quizsite.operations.students import export, records
from quizzes.models import Course, Membership, Note
from quizzes.services.events import dispatch
from tests.support.lived_in import TYPED, live_in
from tests.support.notes import CELLS_FILE
from tests.support.webhooks import webhook_ids


def exported(username, folder):
    path = folder / f"{len(list(folder.iterdir()))}.zip"
    call_command("export_student", username, path)
    with ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return {
        name.removesuffix(".json"): text if "/" in name else json.loads(text) for name, text in files.items()
    }


def all_that_is_stored():
    return repr([list(model._base_manager.values_list()) for model in apps.get_models()])


def test_every_pointer_at_a_person_is_decided():
    """Add a new one to THEIRS or DONE_AS_STAFF, and its secrets and scores to the export's NEVER."""
    holders = {model for model, _way in records.ways_to_the_user()} - {Course, Note}
    undecided = {
        name
        for model in holders
        for name, relation in records.pointers_at(model)
        if model in (User, Membership) or relation.on_delete is not CASCADE
    }
    assert undecided == records.THEIRS | records.DONE_AS_STAFF


def test_what_the_export_leaves_out_is_named_rightly():
    models = {model.__name__: model for model in apps.get_models()}
    for rule in (export.NEVER, export.WITH_THE_SCORE, export.WITH_THE_KEYS):
        for name, fields in rule.items():
            assert fields <= {each.attname for each in models[name]._meta.fields}


def test_an_export_has_their_records_and_nobody_elses(db, tmp_path):
    world = live_in()
    files = exported("Ada", tmp_path)
    assert [(each["quiz"], float(each["score"])) for each in files["attempt"]] == [("Midterm", 2)]
    assert [(each["question"], float(each["credit"])) for each in files["answer"]] == [
        ("Which city is the capital of Peru?", 1),
        ("What share of 30 is 20?", 1),
    ]
    assert [each["read_as"] for each in files["save"]] == ["Lima", TYPED]
    assert (files["membership"][0]["course"], files["accommodation"][0]["extra_minutes"]) == ("Biología", 10)
    assert (len(files["exercise"]), CELLS_FILE in files.values()) == (1, True)
    for absent in (
        "Ben ",
        world.sittings["ben"].id,
        world.ada.user.tokens.get().digest,
        "password",
        "correct",
    ):
        assert absent not in repr(files)
    assert exported("cleo", tmp_path)["answer-sheet"][0]["entries"] == AnswerSheet.objects.get().entries
    assert len(exported("gone", tmp_path)["membership"]) == 1


def test_an_export_tells_nothing_that_is_still_hidden(course, student, tmp_path):
    sitting = student.start(course.small_quiz(scores_shown="released", keys_released=False))
    sitting.save(2, "1/3")
    sitting.submit()
    course.teacher.post(f"{sitting.path}mark/2/", {"points": "0.37", "comment": "It is two thirds."})
    text = repr(exported("student", tmp_path))
    assert "1/3" in text
    for hidden in ("0.37", "2/3", "two thirds", "That is the rest", "option_order"):
        assert hidden not in text


@pytest.mark.django_db(transaction=True)
def test_erasure_leaves_no_trace_and_touches_nobody_else(tmp_path):
    world = live_in()
    webhook_ids(world.course)
    dispatch(timezone.now())
    world.teacher.post(f"{world.sittings['ada'].path}override/", {"points": "1", "comment": "About her"})
    world.ada.call("post", f"attempts/{world.sittings['ada'].id}/submit/", headers={"Idempotency-Key": "1"})
    Client().post("/sign-in/", {"username": "ada", "password": "wrong"})
    others = [exported(name, tmp_path) for name in ("ben", "dev")]
    traces = ["Ada Ñandú", "Cleo Ñandú", "'ada'", '"ada"', "About her", TYPED, "mine.txt", "Tabs\\tand"]
    before = all_that_is_stored()
    assert [each for each in traces if each not in before] == []
    with pytest.raises(CommandError, match="Add --yes"):
        call_command("erase_student", "ada")
    assert all_that_is_stored() == before

    for name in ("ada", "cleo"):
        call_command("erase_student", name, "--yes")
    after = all_that_is_stored()
    assert [each for each in traces if each in after] == []
    assert (AnswerSheet.objects.count(), Course.objects.count()) == (0, 1)
    assert [exported(name, tmp_path) for name in ("ben", "dev")] == others
    assert world.paper.scores() == {"ben": 1.5}
    assert world.ada.call("get", "courses/").status_code == 401
    assert world.ada.browser.get("/account/").status_code == 302
    assert world.teacher.page(f"/quizzes/{world.quiz}/report/")
    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"])
        assert not any(b"About her" in each.read_bytes() for each in file.parent.glob(f"{file.name}*"))


def test_the_marks_of_an_erased_assistant_stand_under_no_name(course, student):
    sitting, assistant = student.start(course.small_quiz()), course.enrol("helper", "assistant", name="Hal")
    sitting.submit()
    assistant.post(f"{sitting.path}mark/1/", {"points": "0.5", "comment": "Close."})
    call_command("erase_student", "helper", "--yes")
    marker = ScoreChange.objects.get().by
    assert (marker.name, marker.is_active, marker.username[:7]) == ("", False, "erased-")
    assert (Attempt.objects.get().score, marker.tokens.count()) == (0.5, 0)


def test_only_a_students_exact_user_name_is_erased(course, student):
    Membership.objects.filter(user=student.user).update(student_number="1007")
    for name, cause in [("teacher", "instructor of Biology"), ("1007", "Did you mean:\n  student")]:
        with pytest.raises(CommandError, match=cause):
            call_command("erase_student", name, "--yes")
    assert User.objects.count() == 2
