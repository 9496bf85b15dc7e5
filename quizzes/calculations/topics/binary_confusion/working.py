"""Steps that the worked solutions on a two-class matrix share."""

from fractions import Fraction

from quizzes.calculations.answers import round_to
from quizzes.calculations.data.confusion import Confusion
from quizzes.calculations.solution import Degenerate
from quizzes.calculations.writing import added, equation, frac, tex, text

TP, FP, FN, TN = (rf"\mathrm{{{cell}}}" for cell in ("TP", "FP", "FN", "TN"))
ALL = text("all cases")


def one_minus(rate: Fraction) -> Fraction:
    """For a key that students often reach by way of the opposite rate, which they round first."""
    for places in (2, 3):
        if any(round_to(1 - round_to(rate, kept), places) != round_to(1 - rate, places) for kept in (3, 4)):
            raise Degenerate("Rounding twice would change the answer.")
    return 1 - rate


def cells(m: Confusion, *wanted: str) -> str:
    """What each cell counts, and how it follows where only the totals were given."""
    yes, no = m.setting.positive, m.setting.negative
    meanings = {
        TP: ("True positives", yes, yes, m.tp),
        FP: ("False positives", no, yes, m.fp),
        FN: ("False negatives", yes, no, m.fn),
        TN: ("True negatives", no, no, m.tn),
    }
    differences = {
        FP: (m.predicted_positives, m.tp),
        FN: (m.positives, m.tp),
        TN: (m.total, m.positives, m.fp),
    }
    lines = []
    for cell in wanted:
        name, actual, predicted, count = meanings[cell]
        terms = differences.get(cell, (count,)) if m.form == "totals" else (count,)
        working = equation(cell, " - ".join(map(tex, terms)), count)
        lines.append(f"- {name} (actually {actual}, predicted {predicted}): {working}")
    return "\n".join(lines)


def share_of_line(name: str, cell: str, other: str, count: int, other_count: int) -> str:
    """The working of a rate that is one cell's share of its row or column."""
    return equation(
        text(name),
        frac(cell, added(cell, other)),
        frac(count, added(count, other_count)),
        frac(count, count + other_count),
        Fraction(count, count + other_count),
    )


def share_of_all(name: str, cells: tuple[str, str], counts: tuple[int, int], total: int) -> str:
    return equation(
        text(name),
        frac(added(*cells), ALL),
        frac(added(*counts), total),
        frac(sum(counts), total),
        Fraction(sum(counts), total),
    )
