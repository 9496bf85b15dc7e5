import io
import json

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from openpyxl import Workbook

from benchmarks.simulated_class import sit

HEADER = ["q1", "q2", "q3"]
SCORES = [[1, 1, 1], [1, 1, 0], [1, 0, 0], [0, 0, 0], [1, 1, 1], [1, 0, 1]]
# The items' variances are 5/36, 9/36 and 9/36, and the total's is 41/36.
ALPHA = 3 / 2 * (1 - 23 / 41)


def csv(rows, separator=","):
    return "\n".join(separator.join(map(str, row)) for row in rows) + "\n"


def spelled(right, wrong, separator=","):
    return csv([HEADER, *([right if cell else wrong for cell in row] for row in SCORES)], separator)


def workbook(rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.fixture
def run(tmp_path):
    def run(content, *options):
        path, out, err = tmp_path / "responses", io.StringIO(), io.StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("analyze", path, *options, stdout=out, stderr=err)
        return json.loads(out.getvalue()) if "--json" in options else out.getvalue() + err.getvalue()

    return run


NAMED = [["Name", *HEADER], *([f"Zoë {at}", *row] for at, row in enumerate(SCORES))]
SAVED = {
    "clean": [csv([HEADER, *SCORES])],
    "semicolons and decimal commas": [spelled("1,0", "0,0", ";")],
    "UTF-16 with tabs": [csv(NAMED, "\t").encode("utf-16")],
    "a title and empty rows": ["Biology, week 3\n\n" + csv(NAMED).replace("\n", "\r\n,,,\r\n")],
    "xlsx": [workbook(NAMED)],
    "words": [spelled("True", "false")],
    "percentages": [spelled("100%", "0%")],
    "blanks": [csv(NAMED).replace("Zoë 1,1,1,0", "Zoë 1,1,1,").replace("Zoë 2,1,0", "Zoë 2,1,NA")],
    "a code for no answer": [csv(NAMED).replace(",0", ",-9", 1), "--omitted=-9"],
    "no header": [csv(SCORES)],
    "R's row names": [csv([HEADER, *([at + 1, *row] for at, row in enumerate(SCORES))])],
    "numbers and totals in another language": [
        csv([["Matrikel", *HEADER, "Summe"], *([700 + at, *row, sum(row)] for at, row in enumerate(SCORES))])
    ],
    "means and a footer": [csv([*NAMED, ["Average", 0.83, 0.5, 0.5], ["Printed on Monday"]])],
    "an absent student": [csv([*NAMED, ["Ann", "-", "-", "-"]])],
    "stated maximums": [spelled(2, 0).replace("q1,q2,q3", "Q. 1 /2.00,Q. 2 /2.00,Q. 3 /2.00")],
    "a column to ignore": [csv([[*HEADER, "lab"], *([*row, 3] for row in SCORES)]), "--ignore", "Lab"],
    "options": [spelled("b", "C"), "--key", "B, B, B"],
    "a key without commas": [spelled("4.0", "1"), "--key", "444"],
    "two right options": [spelled("A", "C").replace("A", "B", 2), "--key", "A|B a|b A"],
    "a key in the file": [csv([NAMED[0], ["Key", 1, 1, 1], *NAMED[1:]])],
}


@pytest.mark.parametrize("how", SAVED)
def test_the_result_is_the_same_however_the_file_was_saved(run, how):
    analysis = run(*SAVED[how], "--json")
    assert analysis["alpha"] == pytest.approx(ALPHA, abs=1e-6)
    assert [item["difficulty"] for item in analysis["items"]] == pytest.approx([5 / 6, 0.5, 0.5], abs=1e-6)
    rest = [row[0] + row[2] for row in SCORES]
    expected = np.corrcoef([row[1] for row in SCORES], rest)[0, 1]
    assert analysis["items"][1]["discrimination"] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([""], "empty"),
        (["q1,q2\n"], "two or more students"),
        (["q1\n1\n0\n"], "two or more items"),
        (
            [spelled("A", "B")],
            'Line 2, q1: "A" is not a score. If the cells are the options chosen, give --key',
        ),
        (["q1,q2\n1,0\n0,-99\n"], 'Line 3, q2: "-99" is below 0'),
        (["q1,q2\n1,0\n0,3\n", "--out-of", "2"], "above the item's maximum"),
        (["q1,q2\n1,0\n0,1,1\n1,1\n"], "Line 3 has more cells"),
        ([spelled("A", "B"), "--key", "A,B"], "The key has 2 entries, and the file has 3 items"),
        ([spelled("A", "B"), "--key", "A,,B"], "no entry for q2"),
        ([spelled("A", "B"), "--key", "1,2,1"], "does not match the cells, which hold A, B"),
        ([spelled(1, 0), "--ignore", "q9"], "no column named q9"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(run, arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments)


def test_blanks_can_mean_that_an_item_was_not_asked(run):
    items = run("q1,q2,q3,q4\n1,,0,\n1,1,,\n0,0,1,\n", "--blank", "not-asked", "--json")["items"]
    assert [(item["responses"], item["difficulty"]) for item in items[1:]] == [(2, 0.5), (2, 0.5), (0, None)]


def test_what_is_assumed_is_said(run):
    text = run("id,q1,q2\na,1,3\nb,,2\nc,0,0\n")
    for remark in ("left out: id", "counted as wrong: 1", "above 1", "too few for any finding: 2"):
        assert remark in text


def test_figures_that_do_not_exist_are_null(run):
    analysis = run("q1,q2\n1,1\n1,1\n", "--json")
    assert (analysis["alpha"], analysis["items"][0]["discrimination"]) == (None, None)


@pytest.mark.parametrize("options", [[1, 2, 3, 4], list("ABCD")])
def test_a_wrong_key_is_named_as_the_file_writes_it(run, options):
    sitting = sit(1, 200, pool=5)
    chosen = np.empty((200, 20), int)
    chosen[sitting.responses.student, sitting.responses.item] = sitting.chosen
    content = csv([[f"q{at}" for at in range(20)], *np.array(options)[chosen]])
    key = ",".join(map(str, [options[2], *[options[0]] * 19]))
    items = run(content, "--key", key, "--json")["items"]
    assert [item["better_key"] for item in items] == [options[0], *[None] * 19]
    assert "q0: probably miskeyed" in run(content, "--key", key)


def test_it_needs_no_database(site):
    (site.folder / "scores.csv").write_text(spelled(1, 0))
    assert "alpha: 0.659" in site.run("analyze", "scores.csv").stdout
    assert not list(site.folder.rglob("*.sqlite3"))
