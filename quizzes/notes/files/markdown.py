"""The Markdown that documents are turned into."""

import re
from collections.abc import Iterator, Sequence

from quizzes.notes.files.document import Block

# Bold text lies between these until its line is whole, since a document may split it anywhere.
BOLD_ON, BOLD_OFF = "\x02", "\x03"

# Markdown lets a row be short, and one very wide row must not widen all the others.
_MOST_PADDED = 50
_BOLD_GAP = re.compile(rf"{BOLD_OFF}( *){BOLD_ON}")
_BOLD = re.compile(rf"{BOLD_ON}([^{BOLD_ON}{BOLD_OFF}]*){BOLD_OFF}")
_NO_MARKS = str.maketrans("", "", BOLD_ON + BOLD_OFF)
_RAISED = dict(zip("0123456789+-−=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ", strict=True))
_LOWERED = dict(zip("0123456789+-−=()aeoxhklmnpstij", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼ", strict=True))
_NO_POWER = re.compile(r"st|nd|rd|th|er|ère|ème|[®™°*†′,.]*")


def bold(text: str) -> str:
    return f"{BOLD_ON}{unmarked(text)}{BOLD_OFF}"


def unmarked(text: str) -> str:
    return text.translate(_NO_MARKS) if BOLD_ON in text or BOLD_OFF in text else text


def finished(line: str) -> str:
    """The line with asterisks around the bold text that is made of whole words."""
    if BOLD_ON in line:
        line = _BOLD.sub(_starred, _BOLD_GAP.sub(r"\1", line))
    return unmarked(line).strip()


def _starred(found: re.Match[str]) -> str:
    text, words = found[1], found[1].strip()
    before = (found.string[found.start() - 1 : found.start()] + text[: len(text) - len(text.lstrip())])[-1:]
    after = (text[len(text.rstrip()) :] + found.string[found.end() : found.end() + 1])[:1]
    if not words or len(words) > 300 or re.search(r"[*`\n]", words) or re.search(r"[\w*]", before + after):
        return text
    return text.replace(words, f"**{words}**", 1)


def raised(text: str) -> str:
    return text if _NO_POWER.fullmatch(text.strip()) else _script(text, _RAISED, "^")


def lowered(text: str) -> str:
    return _script(text, _LOWERED, "_")


def _script(text: str, letters: dict[str, str], sign: str) -> str:
    text = unmarked(text)
    core = text.strip()
    if all(letter in letters for letter in core):
        return "".join(letters.get(letter, letter) for letter in text)
    return text.replace(core, f"{sign}{core}" if len(core) == 1 else f"{sign}({core})", 1)


def mathematics(tex: str, *, display: bool = False) -> str:
    sign, tex = "$$" if display else "$", " ".join(unmarked(tex).split())
    return f"{sign}{tex}{sign}" if tex else ""


def heading(place: int, level: int, text: str) -> Iterator[Block]:
    if name := " ".join(unmarked(text).split()):
        yield from apart(place, f"{'#' * min(level, 6)} {name}")


def fenced(place: int, code: str) -> Iterator[Block]:
    if code := unmarked(code).strip("\n").rstrip():
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
        yield from apart(place, f"{fence}\n{code}\n{fence}")


def apart(place: int, text: str) -> Iterator[Block]:
    yield from (Block(place, ""), Block(place, text), Block(place, ""))


def table(rows: Sequence[tuple[int, Sequence[str]]], *, has_header: bool) -> Iterator[Block]:
    """Rows, each with its place. Markdown demands a header, so a table without one gets an empty one."""
    rows = [(place, cells) for place, cells in rows if any(cell.strip() for cell in cells)]
    width = max((len(cells) for _, cells in rows), default=0)
    if width < 2:
        for place, cells in rows:
            yield from apart(place, cells[0])
        return
    if not has_header:
        rows.insert(0, (rows[0][0], []))
    rows.insert(1, (rows[0][0], ["---"] * width))
    yield Block(rows[0][0], "")
    for place, cells in rows:
        texts = [
            re.sub(r"\n+", "<br>", cell.strip()).replace("|", r"\|").replace("\t", " ") for cell in cells
        ]
        yield Block(place, f"| {' | '.join(texts + [''] * (min(width, _MOST_PADDED) - len(cells)))} |")
    yield Block(rows[-1][0], "")
