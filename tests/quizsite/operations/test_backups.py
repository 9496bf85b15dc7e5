import json
import os
import sqlite3
import threading
import tracemalloc
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection, transaction

from quizsite.accounts.models import User
from quizsite.operations.backups import saving
from quizsite.operations.backups.copying import copy_tables, opened
from quizzes.models import Course, Picture, Topic
from tests.support.lived_in import SCORES, live_in
from tests.support.site import Site, every
from tests.support.webhooks import webhook_ids

pytestmark = pytest.mark.django_db(transaction=True)

NO_DATA = {"sqlite_sequence", "sqlite_stat1", "django_migrations"}


def new_site(folder, **options):
    folder.mkdir()
    return Site(folder, **options)


def contents(backup):
    """Every row of every table, read without the site's code."""

    def plain(value):
        # PostgreSQL writes JSON in its own way.
        return json.loads(value) if isinstance(value, str) and value[:1] in ("{", "[", '"') else value

    with ZipFile(backup) as archive:
        file = archive.extract("quizsite.sqlite3", backup.with_suffix(""))
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        names = {row[0] for row in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        found = {}
        for name in names - NO_DATA:
            rows = [
                {key: plain(row[key]) for key in dict(row)}
                for row in database.execute(f"SELECT * FROM {name}")
            ]
            found[name] = sorted(rows, key=lambda row: json.dumps(row, sort_keys=True, default=repr))
    return found


def with_manifest(backup, path, **changes):
    with ZipFile(backup) as old, ZipFile(path, "w") as new:
        new.writestr("quizsite.sqlite3", old.read("quizsite.sqlite3"))
        new.writestr(
            "quizsite-backup.json", json.dumps(json.loads(old.read("quizsite-backup.json")) | changes)
        )
    return path


@pytest.mark.parametrize("by_way_of", ["sqlite", "postgresql"])
def test_every_row_comes_through_and_the_restored_site_works(tmp_path, by_way_of):
    world = live_in()
    webhook_ids(world.course)
    key_set = world.teacher.page("/lti/jwks/")
    first, second = tmp_path / "first.zip", tmp_path / "second.zip"
    call_command("backup", first)
    between = new_site(tmp_path / "between", on_servers=by_way_of == "postgresql")
    between.run("restore", first)
    between.run("backup", second)
    before = contents(first)
    assert set(before) == set(connection.introspection.table_names()) - NO_DATA
    assert len(before["quizzes_membership"]) == 6
    assert contents(second) == before

    add_user = "print(User.objects.create(username='new').pk)"
    unused_id = User.objects.create(username="new").pk
    assert int(between.run("shell", "-v", "0", "-c", add_user).stdout) == unused_id
    with new_site(tmp_path / "last", on_servers=False) as last:
        last.run("restore", second)
        last.start("--no-worker", "--web-processes", "1")
        api = last.api("teacher")
        api.headers["Authorization"] = world.teacher.program.defaults["HTTP_AUTHORIZATION"]
        rows = every(api, f"courses/{world.course.id}/gradebook/")
        assert {row["username"]: row["scores"].get(str(world.quiz)) for row in rows} == SCORES | {"dev": None}
        assert api.get(f"{last.url}/lti/jwks/").json() == json.loads(key_set)
        assert api.post("courses/", json={"title": "Next"}).status_code == 201


def test_a_backup_is_private_and_opens_no_door(tmp_path, teacher):
    call_command("backup", tmp_path)
    (backup,) = tmp_path.iterdir()
    with ZipFile(backup) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert b"teacher" in everything
    for secret in (Session.objects.get().pk, settings.SECRET_KEY):
        assert secret.encode() not in everything
    assert backup.stat().st_mode & 0o777 == 0o600


def test_a_backup_is_of_one_moment_while_others_write(tmp_path):
    wrote, stop = threading.Event(), threading.Event()

    def write():
        while not stop.wait(0.002):
            with transaction.atomic():
                Topic.objects.create(course=Course.objects.create(title="Both"), title="or neither")
            wrote.set()
        connection.close()

    writer = threading.Thread(target=write)
    writer.start()
    try:
        assert wrote.wait(30)
        call_command("backup", tmp_path / "live.zip")
    finally:
        stop.set()
        writer.join()
    saved = contents(tmp_path / "live.zip")
    assert len(saved["quizzes_course"]) == len(saved["quizzes_topic"]) > 0


@pytest.mark.parametrize("on_servers", [False, True])
def test_an_earlier_release_is_backed_up_as_it_is_and_restored_as_this_one(tmp_path, on_servers):
    old, new = (new_site(tmp_path / name, on_servers=on_servers) for name in ("old", "new"))
    old.run("migrate", "accounts")
    old.run("shell", "-c", "User.objects.create(username='early')")
    backup = tmp_path / "old.zip"
    old.run("backup", backup)
    assert "quizzes_course" not in contents(backup)
    assert "users: 1; courses: 0" in new.run("restore", backup).stderr
    assert not (new.folder / "data/backups").exists()
    if not on_servers:
        assert "backed up in" in old.run("token", "early").stderr
        (automatic,) = (old.folder / "data/backups").iterdir()
        assert contents(automatic) == contents(backup)


def test_a_table_is_copied_without_being_held_in_memory(tmp_path, course):
    for number in range(30):
        Picture.objects.create(course_id=course.id, digest=number, content=bytes(2**20))
    with opened(tmp_path / "copy") as copy, transaction.atomic():
        with copy.schema_editor() as editor:
            editor.create_model(Picture)
        copy.disable_constraint_checking()
        tracemalloc.start()
        copy_tables([Picture], connection, copy)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert Picture.objects.using(copy.alias).count() == 30
    assert peak < 10 * 2**20


def test_the_last_three_upgrades_keep_their_backups(tmp_path, settings):
    settings.DATA_FOLDER = tmp_path
    for count in (8, 9, 10, 11, 11, 11):
        saving.back_up_before_upgrade(count)
    assert sorted(each.name[-6:-4] for each in (tmp_path / "backups").iterdir()) == ["09", "10", "11"]


def test_refusals_name_their_cause_and_change_nothing(tmp_path):
    def refusal(*arguments):
        with pytest.raises(CommandError) as caught:
            call_command(*arguments)
        return str(caught.value)

    good, other = tmp_path / "good.zip", tmp_path / "other"
    call_command("backup", good)
    call_command("backup", good)
    whole = good.read_bytes()
    other.write_bytes(whole[:-100])
    assert "cut short" in refusal("restore", other)
    assert "left alone" in refusal("backup", other)
    other.write_bytes(whole[:5000] + os.urandom(50) + whole[5050:])
    assert "damaged" in refusal("restore", other)
    assert "later Quizsite" in refusal(
        "restore", with_manifest(good, other, migrations=[["quizzes", "9999"]])
    )
    assert "No such file" in refusal("restore", tmp_path / "absent")
    assert "No such file" in refusal("backup", tmp_path / "absent/backup.zip")
    assert "no folder" in refusal("backup", f"{tmp_path}/absent/")
    User.objects.create(username="kept")
    assert "already has users" in refusal("restore", good)
    assert (User.objects.count(), sorted(tmp_path.iterdir())) == (1, [good, other])
