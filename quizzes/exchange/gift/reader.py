import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from quizzes.exchange import building
from quizzes.exchange.bank import Skip
from quizzes.exchange.from_html import GAP_MARK
from quizzes.exchange.intake import Intake, check_question_count
from quizzes.exchange.moodle import embedded
from quizzes.exchange.moodle.categories import levels_of
from quizzes.exchange.moodle.grades import credit_of, numeric_answer
from quizzes.kinds import Single
from quizzes.kinds.essay import Essay
from quizzes.kinds.graded import Graded
from quizzes.kinds.short import Short

# While a question is taken apart, a character for private use stands for each escaped one.
_ESCAPED = {sign: chr(0xE010 + index) for index, sign in enumerate("\\:#={}~n")}
_TEX_WITH_N = re.compile(r"\\n(?=(?:eq|e|abla|otin|ot|u|eg)(?![a-zA-Z]))")
_FORMAT = re.compile(r"\A\s*\[(html|moodle|plain|markdown)\]")
_WEIGHT = re.compile(r"\s*%(-?\d+(?:[.,]\d*)?)%")
_KEY = re.compile(r"\s*(?:[=~#]|(?:T|F|TRUE|FALSE)\s*(?:#|$)|$)", re.IGNORECASE)
_TRUTH = {"T": True, "TRUE": True, "F": False, "FALSE": False}

Text = Callable[[str], str]


def read(text: str, intake: Intake) -> None:
    blocks = list(_blocks(text))
    check_question_count(sum(not block.startswith("$CATEGORY:") for _line, block in blocks))
    for line, block in blocks:
        if block.startswith("$CATEGORY:"):
            intake.category(levels_of(_restored(block.removeprefix("$CATEGORY:"))))
            continue
        name = ""
        if block.startswith("::") and "::" in block[2:]:
            name, block = block[2:].split("::", 1)
        with intake.question(
            line, _restored(name), _restored(_FORMAT.sub("", block[:500], 1).partition("{")[0])
        ):
            _question(intake, block.strip())


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Blank lines part the questions, but not inside braces; and people leave them out."""
    lines = [
        (number, _held(line) if "\\" in line else line)
        for number, line in enumerate(text.split("\n"), 1)
        if not line.lstrip().startswith("//")
    ]
    # For each line, whether the next brace at or after it closes.
    closes, upcoming = [], False
    for _number, line in reversed(lines):
        if brace := re.search(r"[{}]|^\s*(?:::|\$CATEGORY:)", line):
            upcoming = brace[0] == "}"
        closes.append(upcoming)
    held: list[str] = []
    start = depth = 0
    is_complete = is_only_a_name = False
    for (number, line), will_close in zip(lines, reversed(closes), strict=True):
        bare = line.strip()
        is_inside = depth > 0 and will_close
        starts_another = bare.startswith(("$CATEGORY:", "::")) or (is_complete and "{" in bare)
        # A name or a stem that stands alone belongs to what follows.
        is_unfinished = is_only_a_name and not starts_another
        if held and not is_inside and not is_unfinished and (not bare or starts_another):
            yield start, "\n".join(held).strip()
            held, depth, is_complete = [], 0, False
        if bare.startswith("$CATEGORY:"):
            yield number, bare
        elif bare:
            start = start if held else number
            is_only_a_name = not held and bool(re.fullmatch(r"::[^{}]*::", bare))
            held.append(line)
            depth += line.count("{") - line.count("}")
            is_complete = depth == 0 and bool(
                re.search(r"(?:^|\{\s*(?:[=~#].*|T|F|TRUE|FALSE))\}$", bare[-2000:])
            )
    if held:
        yield start, "\n".join(held).strip()


def _held(line: str) -> str:
    line = _with_tex_kept(line)
    for sign, held in _ESCAPED.items():
        line = line.replace(f"\\{sign}", held)
    return line


def _restored(text: str) -> str:
    for sign, held in () if text.isascii() else _ESCAPED.items():
        text = text.replace(held, "\n" if sign == "n" else sign)
    return text


def _with_tex_kept(line: str) -> str:
    r"""In a formula that was typed without escapes, \neq is no line break."""
    return (
        _TEX_WITH_N.sub(r"\\\\n", line)
        if re.search(r"(?<!\\)\\\(|\$\$", line) and "\\\\" not in line
        else line
    )


def _question(intake: Intake, block: str) -> None:
    named = _FORMAT.match(block)
    text = partial(_text, intake, named[1] if named else "moodle")
    if embedded.START.search(block):
        embedded.add(intake, block, text, "")
        return
    spans = _answer_spans(block)
    if not spans:
        if re.search(r"(?m)^[ \t]*[=~]", block):
            raise Skip("Its answers are not between braces.")
        intake.describe(text(block))
        return
    building.check_count(spans)
    found, explanations, pieces, at = [], [], [], 0
    for start, end in spans:
        key, hashes, explanation = block[start + 1 : end - 1].rpartition("####")
        found.append((_answers(intake, (key if hashes else explanation).strip(), text), Fraction(1)))
        explanations.append(text(explanation) if hashes else "")
        pieces.append(block[at:start])
        at = end
    head, tail, first = pieces[0].rstrip(), block[at:], found[0][0]
    ends_a_sentence = head.endswith(("?", ".", "!", ":")) and not tail.strip(" \n.,;\"'")
    if len(found) == 1 and (ends_a_sentence or not tail.strip()):
        question = building.with_stem(first, text(head))
    elif len(found) == 1 and first.kind in ("true_false", "essay", "matching"):
        question = building.with_stem(first, text(head + tail))
    else:
        question = building.gaps(intake, text(GAP_MARK.join([*pieces, tail])), found)
    intake.add(question, building.paragraphs(*explanations))


def _answer_spans(block: str) -> list[tuple[int, int]]:
    """Where the answers are. Other braces are those of formulas or code, which should have been escaped."""
    spans, depth, start = [], 0, 0
    for brace in re.finditer(r"[{}]", block):
        start = start if depth else brace.start()
        depth += 1 if brace[0] == "{" else -1
        if depth < 0:
            break
        if not depth:
            spans.append((start, brace.end()))
    if depth:
        raise Skip(r"Its braces do not pair up. Write \{ and \} for braces in the text.")
    keys = [(start, end) for start, end in spans if _KEY.match(block[start + 1 : end - 1])]
    filled = [(start, end) for start, end in keys if block[start + 1 : end - 1].strip()]
    return (
        filled or keys[-1:] or [span for span in spans[-1:] if len(spans) == 1 or span[1] >= len(block) - 1]
    )


def _text(intake: Intake, usual: str, text: str) -> str:
    named = _FORMAT.match(text)
    convert = {"html": intake.text.html, "plain": intake.text.plain, "markdown": intake.text.markdown}
    body = text[named.end() :] if named else text
    return convert.get(named[1] if named else usual, intake.text.either)(_restored(body).strip())


def _answers(intake: Intake, key: str, text: Text) -> Single:
    """The question without its stem."""
    if not key:
        return Essay("")
    if key.startswith("#"):
        right, _, other = key[1:].partition("~") if "~#" in key.replace(" ", "") else (key[1:], "", "")
        answers = [_answer(each, text) for each in re.split(r"(?=[=~])", right) if each.strip()]
        rules = [numeric_answer(_restored(each.text), each.credit, each.feedback) for each in answers]
        rest = [numeric_answer("*", Fraction(0), text(other.partition("#")[2]))] if other else []
        return building.numeric(intake, "", rules + rest)
    if "~" in key:
        marked = _options(intake, key)
        answers = [_answer(each, text) for each in marked]
        options = [Graded(text(each.text), each.credit, each.feedback) for each in answers]
        is_single = any(each.lstrip().startswith("=") for each in marked)
        return building.choice(intake, "", options) if is_single else building.multiple(intake, "", options)
    listed = [each for each in re.split(r"(?==)", key) if each.strip()]
    if "=" in key and "->" in key:
        if not all("->" in each for each in listed):
            raise Skip("Each of its pairs needs ->, and an equals sign in one is written \\=.")
        rows = [each.lstrip().removeprefix("=").split("->", 1) for each in listed]
        return building.matching(
            intake, "", [(text(left), intake.text.plain(_restored(right))) for left, right in rows]
        )
    word, wrong, right = [*key.split("#", 2), "", ""][:3]
    if (is_true := _TRUTH.get(word.strip().upper())) is not None:
        sides = [
            Graded(str(is_true), Fraction(1), text(right)),
            Graded(str(not is_true), Fraction(0), text(wrong)),
        ]
        return building.true_false(intake, "", sides)
    answers = [_answer(each, text) for each in listed]
    typed = [Graded(_restored(_FORMAT.sub("", each.text, 1)), each.credit, each.feedback) for each in answers]
    return Short("", building.typed(intake, typed, case_counts=False, wildcards=True))


def _options(intake: Intake, key: str) -> list[str]:
    pieces = [each for each in re.split(r"(?=[=~])", key) if each.strip()]
    by_line = [each for each in re.split(r"\n[ \t]*(?=[=~])", key) if each.strip()]
    is_one_a_line = all(each[0] in "=~" and "~" not in each[1:] for each in by_line) and any(
        each[0] == "=" or _WEIGHT.match(each, 1) for each in by_line
    )
    if is_one_a_line and 1 < len(by_line) < len(pieces):
        intake.note("An equals sign inside an option's line was read as text. GIFT writes it as \\=.")
        return by_line
    return pieces if pieces[0][0] in "=~" else [f"~{pieces[0]}", *pieces[1:]]


def _answer(marked: str, text: Text) -> Graded:
    """Its text is still as it was written."""
    marked = marked.strip()
    credit = Fraction(marked[0] != "~")
    body = marked[1:] if marked[0] in "=~" else marked
    if weight := _WEIGHT.match(body):
        credit, body = credit_of(weight[1]), body[weight.end() :]
    answer, _, feedback = body.partition("#")
    return Graded(answer.strip(), credit, text(feedback))
