"""The commands, as real processes."""

import json
from collections import Counter

import pytest

from tests.support.notes import BIOLOGY, CELLS_FILE, METRICS_FILE
from tests.support.site import Site, every


@pytest.fixture
def shell(tmp_path):
    (tmp_path / "cells.txt").write_bytes(CELLS_FILE)
    (tmp_path / "metrics.txt").write_bytes(METRICS_FILE)
    return Site(tmp_path, on_servers=False)


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_read_notes_prints_cards_and_needs_no_database(shell):
    cards = objects(shell.run("read_notes", shell.folder / "cells.txt", "--json"))
    assert {card["front"]: card["back"] for card in cards} == BIOLOGY
    assert (cards[1]["file"], cards[1]["line"], cards[1]["flags"]) == ("cells.txt", 7, [])
    assert "cells.txt:7: Ribosome" in shell.run("read_notes", "cells.txt").stdout
    assert not list(shell.folder.rglob("*.sqlite3"))


def test_generate_gives_each_question_once_and_the_same_for_a_seed(shell):
    first, again, other = (
        shell.run("generate", "cells.txt", "metrics.txt", "--format", "json", "--seed", seed)
        for seed in (1, 1, 2)
    )
    assert first.stdout == again.stdout != other.stdout
    questions = objects(first)
    calculations = Counter(each["calculation"] for each in questions if each["kind"] == "numeric")
    assert {"precision", "gini-impurity"} <= set(calculations)
    assert set(calculations.values()) == {1}
    assert {each["concept"] for each in questions if each["kind"] == "choice"} >= set(BIOLOGY)


def test_with_a_count_nothing_repeats_until_all_is_used(shell):
    total = len(objects(shell.run("generate", "cells.txt", "--format", "json", "--seed", 1)))
    counted = objects(
        shell.run("generate", "cells.txt", "--format", "json", "--seed", 1, "--count", 2 * total)
    )
    asked = [
        (each["kind"], each["stem"], each.get("concept"), *sorted(map(str, each.get("pairs", ()))))
        for each in counted
    ]
    assert len(set(asked[:total])) == len(set(asked[total:])) == total


def test_one_calculation_can_be_written_to_a_file_as_choice(shell):
    done = shell.run(
        "generate", "--calculation", "recall", "--kind", "choice", "--count", 3, "--output", "out.txt"
    )
    assert done.stdout == ""
    assert (shell.folder / "out.txt").read_text().count("\nKey: ") == 3


def test_calculations_are_listed_with_the_id_first(shell):
    assert "null-error-rate" in [
        line.split()[0] for line in shell.run("generate", "--list-calculations").stdout.splitlines()
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("read_notes absent.txt", "absent.txt: No such file"),
        ("generate", "Give notes"),
        ("generate --calculation precison", "Did you mean precision?"),
        ("generate cells.txt --kind numeric", "No question of that kind"),
        ("generate cells.txt --count 0", "1 or more"),
        ("generate cells.txt --output cells.txt", "one of the files to read"),
        ("token nobody", "no user named nobody"),
        ("sendtestemail al@example.org", "Set EMAIL_URL"),
    ],
)
def test_a_failure_is_a_plain_message(shell, arguments, cause):
    done = shell.run(*arguments.split(), check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_help_lists_the_sites_own_commands(shell):
    listed = {line.split()[0] for line in shell.run("--help").stdout.splitlines() if line.startswith(" ")}
    assert {"start", "generate", "analyze", "changepassword"} <= listed
    assert listed.isdisjoint({"flush", "perform_jobs"})


def test_the_demo_course_is_as_documented_however_often_it_is_added(site):
    site.run("demo", "--students", 2)
    site.run("demo", "--students", 3)
    assert len(set(site.run("token", "demo-student-3", "demo-outsider").stdout.split())) == 2
    site.start()
    teacher, student = site.api("demo-instructor"), site.api("demo-student-1")
    course, simulated = every(teacher, "courses/")
    assert simulated["title"].startswith("Simulated term")
    assert list(every(student, "courses/")) == [course | {"role": "student"}]
    [quiz] = every(student, f"courses/{course['id']}/quizzes/")
    assert (quiz["title"], quiz["minutes"], quiz["attempts_allowed"]) == ("Midterm", 60, 1)
    assert [row["scores"] for row in every(teacher, f"courses/{course['id']}/gradebook/")] == [{}, {}, {}]
    assert list(every(site.api("demo-outsider"), "courses/")) == []

    attempt = student.post(f"quizzes/{quiz['id']}/attempts/").json()
    assert Counter(question["kind"] for question in attempt["questions"]) == {"choice": 12, "numeric": 8}
    for question in teacher.get(f"attempts/{attempt['id']}/").json()["questions"]:
        key = question.get("answer") or [option["correct"] for option in question["options"]].index(True)
        student.put(f"attempts/{attempt['id']}/answers/{question['position']}/", json={"value": key})
    submitted = student.post(f"attempts/{attempt['id']}/submit/").json()
    assert (submitted["score"], submitted["max_score"]) == (20, 20)


def test_output_is_utf8_whatever_the_locale(shell):
    (shell.folder / "words.txt").write_text("café: coffee\nthé: tea\n", encoding="utf-8")
    shell.env |= {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert objects(shell.run("read_notes", "words.txt", "--json"))[0]["front"] == "café"


def test_the_deployment_check_is_clean_with_an_https_address(tmp_path):
    site = Site(tmp_path, on_servers=False, QUIZSITE_URL="https://quiz.example.org")
    assert "no issues (2 silenced)" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout
