import re
from dataclasses import dataclass, field
from fractions import Fraction

from quizzes.exchange import building
from quizzes.exchange.bank import Skip
from quizzes.exchange.intake import Intake, check_question_count, is_heading
from quizzes.kinds.graded import Graded
from quizzes.kinds.options import letter

_OPTION = re.compile(r"\(?([A-Za-z])[.)]\s*(.*)")
_KEY = re.compile(r"(?:correct )?(?:answer|ans)\s*[:=]\s*(.*)", re.IGNORECASE)
_LETTERS = re.compile(r"\(?([A-Z](?:(?:\s*[,;&]\s*|\s+AND\s+|\s+)[A-Z])*)(?:[.)].*)?")
_NUMBER = re.compile(r"^\d{1,4}[.)]\s+")


@dataclass
class _Draft:
    line: int
    stem: list[str] = field(default_factory=list)
    # The lines of each.
    options: list[list[str]] = field(default_factory=list)


def read(text: str, intake: Intake) -> None:
    lines = [line.strip() for line in text.split("\n")]
    check_question_count(sum(1 for line in lines if _KEY.fullmatch(line)))
    draft = None
    for index, line in enumerate(lines):
        if not line:
            continue
        option, key = _OPTION.fullmatch(line), _KEY.fullmatch(line)
        follows_a_blank = not lines[index - 1]
        draft = draft or _Draft(index + 1)
        if key:
            _add(intake, draft, key[1])
            draft = None
        elif (
            option
            and option[1].upper() == letter(len(draft.options))
            and (draft.stem or draft.options or not _is_first_option(lines, index + 1))
        ):
            draft.options.append([option[2]])
        elif (
            draft.options
            and not (option and len(option[1]) == 1 and not follows_a_blank)
            and (follows_a_blank or _is_first_option(lines, index + 1))
        ):
            _add(intake, draft, None)
            draft = _Draft(index + 1, [line])
        elif draft.options:
            # Letters out of order are found out when the question is added.
            draft.options[-1].append(line)
        elif follows_a_blank and len(draft.stem) == 1 and is_heading(draft.stem[0]):
            with intake.question(draft.line, text=draft.stem[0]):
                intake.describe("")
            draft = _Draft(index + 1, [line])
        else:
            draft.stem += ["", line] if follows_a_blank and draft.stem else [line]
    if draft:
        _add(intake, draft, None)


def _is_first_option(lines: list[str], index: int) -> bool:
    return index < len(lines) and bool(re.match(r"\(?[Aa][.)]", lines[index]))


def _add(intake: Intake, draft: _Draft, key: str | None) -> None:
    stem = _NUMBER.sub("", "\n".join(draft.stem))
    options = ["\n".join(lines) for lines in draft.options]
    with intake.question(draft.line, text=stem or "".join(options) or key or ""):
        if not options:
            raise Skip("It has no options. They begin with A) or A. on lines of their own.")
        if key is None:
            raise Skip("It has no line such as ANSWER: B.")
        if any(re.search(r"\n\(?[A-Z][.)]\s", option) for option in options):
            raise Skip("Its options are not lettered A, B, C and so on, in order.")
        named = _LETTERS.fullmatch(key.upper().strip("* "))
        right = {ord(each) - ord("A") for each in re.findall(r"\b[A-Z]\b", named[1])} if named else set()
        if not right or max(right) >= len(options):
            raise Skip(f"Its answer, “{key[:40]}”, is not the letter of one of its options.")
        text = intake.text.plain
        answers = [Graded(text(option), Fraction(at in right)) for at, option in enumerate(options)]
        if len(right) == 1:
            intake.add(building.choice(intake, text(stem), answers))
        else:
            intake.note("It names several right options, so students must tick all of them.")
            intake.add(building.multiple(intake, text(stem), answers, all_or_nothing=True))
