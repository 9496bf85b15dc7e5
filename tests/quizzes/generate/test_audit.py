import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

NOTES = """\
Granite: A coarse rock that cooled slowly from magma deep underground.
Basalt: A dark rock that cooled quickly from lava at the surface.
Sandstone: A layered rock made of cemented grains of quartz.
Marble: A crystalline rock formed when limestone is baked.
Slate: A fine rock that splits into sheets after clay is squeezed.
Chalk: A soft white rock made of the shells of plankton.
"""


def choice(key, *wrong, line=1, **more):
    """The key comes first. The options' cards follow the question's, a line each."""
    options = [
        {"text": text, "correct": text == key, "source": {"file": "a.txt", "line": line + index}}
        for index, text in enumerate((key, *wrong))
    ]
    return {
        "kind": "choice",
        "stem": "Which bird?",
        "options": options,
        "source": options[0]["source"],
        **more,
    }


def lines(*objects):
    return "".join(json.dumps(each) + "\n" for each in objects)


@pytest.fixture
def saved(tmp_path):
    def save(text, name="bank.jsonl", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return str(tmp_path / name)

    return save


def printed(*arguments, command="audit"):
    output = StringIO()
    call_command(command, *arguments, stdout=output, stderr=StringIO())
    return output.getvalue()


def report(*arguments):
    return json.loads(printed(*arguments, "--json"))


def scores(found):
    return {each["name"]: (each["score"], each["chance"], each["within"]) for each in found["guessers"]}


def test_guessers_are_scored_against_chance_with_ties_shared(saved):
    bank = saved(lines(choice("A wading bird", "Elm", "Oak", "Ash"), choice("Owl", "Elm", "Oak", "Willow")))
    found = scores(report(bank))
    assert found["longest"] == (0.5, 0.25, False)
    assert found["shortest"] == (0.1667, 0.25, False)
    assert found["most shared"] == (0.625, 0.25, False)
    assert found["most alike"] == (0.25, 0.25, True)
    assert found["position 1"] == (1, 0.25, False)
    assert "position 1            100.0%   25.0%  NO" in printed(bank)


def test_chance_follows_the_number_of_options(saved):
    found = scores(report(saved(lines(choice("Owl", "Elm"), choice("Owl", "Elm", "Oak", "Ash")))))
    assert found["longest"] == (0.375, 0.375, True)
    assert found["position 4"] == (0, 0.25, False)


def test_calculations_and_other_kinds_are_counted_but_not_guessed(saved):
    typed = {"kind": "short", "stem": "Which bird hoots?", "answers": ["Owl"]}
    found = report(saved(lines(choice("1", "2", calculation="odds"), typed, typed)))
    assert (found["kinds"], found["multiple_choice"], found["guessers"]) == ({"short": 2, "choice": 1}, 0, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_api_page_under_any_name_is_read_like_json_lines(saved, encoding):
    questions = [choice("Owl", "Elm", id=1), choice("Heron", "Oak", id=2)]
    page = json.dumps({"next": None, "results": questions}, indent=2)
    assert report(saved(page, "page.txt", encoding)) == report(saved(lines(*questions)))


def test_synonyms_and_the_kinds_of_synonyms_are_counted(saved):
    def group(*numbers, **more):
        return {"members": [{"file": "a.txt", "line": number} for number in numbers], **more}

    bank = saved(lines(*(choice("Owl", "Elm", line=line) for line in (1, 10, 20, 30))))
    groups = saved(lines(group(1, 2), group(11, 99), group(99, 10, relation="kind_of")), "groups.jsonl")
    assert report(bank, "--synonyms", groups)["synonyms"] == {
        "synonym": 1,
        "broader_or_narrower": 1,
        "either": 2,
    }


def test_notes_give_the_questions_that_generate_prints(saved):
    notes = saved(NOTES, "rocks.txt")
    found = report(notes, "--seed", "4")
    cards = found.pop("cards")
    assert cards["unblocked"] == 6
    assert 0 < cards["with_multiple_choice"] <= cards["with_question"] <= 6
    assert found == report(saved(printed(notes, "--seed", "4", "--format", "json", command="generate")))


def test_no_library_skips_the_course_check(saved):
    notes = saved(NOTES + "Precision: It is worked out as TP / (TP + FN).\n", "mixed.txt")
    assert report(notes)["cards"]["unblocked"] == 6
    assert report(notes, "--no-library")["cards"]["unblocked"] == 7


def test_the_built_in_course_can_be_audited():
    assert report("--library")["multiple_choice"] >= 800


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "There is no question in it"),
        (lines(choice("Owl", "Elm")) + "{oops", "This is not JSON.*line 2"),
        ("[" * 100_000, "This is not JSON"),
        (lines(choice("Owl", "Elm"), {"front": "Owl"}), "item 2 is not a question"),
        (lines(choice("Owl", "Elm", stem=7)), "question 1: Stems and options must be texts"),
        (lines(choice("Owl")), "question 1: The question needs at least two options"),
    ],
    ids=range(6),
)
def test_a_bad_bank_gets_a_message_that_names_the_cause(saved, text, message):
    with pytest.raises(CommandError, match=message):
        printed(saved(text))


def test_bad_arguments_get_a_message(saved, tmp_path):
    with pytest.raises(CommandError, match="Give notes"):
        printed()
    with pytest.raises(CommandError, match="No such file"):
        printed(str(tmp_path / "absent.txt"))
    with pytest.raises(CommandError, match="item 1 is not a group"):
        printed("--library", "--synonyms", saved('{"cards": []}'))
