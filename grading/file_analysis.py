"""What `analyze` prints."""

import numpy as np

from grading.response_file import Column, ResponseFile
from grading.statistics.items import item_statistics
from grading.statistics.miskeys import better_key
from grading.statistics.options import choices
from grading.statistics.rasch import fit_rasch
from grading.statistics.reliability import reliability
from grading.statistics.responses import Responses, known
from quizzes.evidence import FEWEST_RESPONSES
from quizzes.kinds.values import Json


def analyse(file: ResponseFile, *, blank_is_wrong: bool) -> Json:
    credits, points = file.marks()
    if blank_is_wrong and (blanks := np.isnan(credits).sum()):
        file.remarks.append(
            f"Empty cells, counted as wrong: {blanks}. If they were not asked, give --blank not-asked."
        )
        credits = np.nan_to_num(credits)
    responses = Responses.from_table(credits, points)
    statistics, whole = item_statistics(responses, size=len(points)), reliability(responses)
    rasch, backwards = fit_rasch(responses).difficulty, statistics.works_backwards
    options = _options(file.items, responses) if file.items[0].key else [{}] * len(points)
    totals = np.nansum(credits * points, axis=1)
    return {
        "alpha": whole and known(whole.alpha),
        "standard_error": whole and known(whole.standard_error),
        "students": len(credits),
        "mean": known(totals.mean()),
        "standard_deviation": known(totals.std(ddof=1)),
        "items": [
            {
                "name": item.name,
                "responses": int(statistics.responses[at]),
                "difficulty": known(statistics.difficulty[at]),
                "discrimination": known(statistics.discrimination[at]),
                "rasch_difficulty": known(rasch[at]) if statistics.responses[at] else None,
                "works_backwards": bool(backwards[at]),
                "better_key": None,
                **options[at],
            }
            for at, item in enumerate(file.items)
        ],
    }


def _options(items: list[Column], responses: Responses) -> list[Json]:
    # Each item's options, and after them its blank.
    names = [
        [*sorted({*item.cells, *item.key} - {""}, key=lambda name: (len(name), name)), ""] for item in items
    ]
    starts = np.cumsum([0, *map(len, names)])
    numbers = [{name: at for at, name in enumerate(each)} for each in names]
    table = np.array(
        [[number[cell] for cell in item.cells] for item, number in zip(items, numbers, strict=True)]
    )
    chose = choices(responses, starts[responses.item] + table[responses.item, responses.student], starts[-1])
    found = []
    for at, item in enumerate(items):
        own = chose.of(slice(starts[at], starts[at + 1] - 1))
        better = better_key(own, [numbers[at][key] for key in item.key])
        options = [
            {"option": _as_written(name), "correct": name in item.key, "by_third": counts}
            for name, counts in zip(names[at], own.by_group.tolist(), strict=False)
        ]
        found.append(
            {"better_key": None if better is None else options[better]["option"], "options": options}
        )
    return found


def _as_written(option: str) -> int | str:
    return int(option) if option.isdecimal() and len(option) < 16 else option


def as_text(analysis: Json) -> str:
    items = analysis["items"]
    width = max(4, *(len(item["name"]) for item in items))
    lines = [
        f"Students: {analysis['students']}. Items: {len(items)}. Mean score: {analysis['mean']:.2f}. "
        f"Standard deviation: {analysis['standard_deviation']:.2f}.",
        f"Cronbach's alpha: {_figure(analysis['alpha'], 3)}. "
        f"Standard error of a score: {_figure(analysis['standard_error'])}.",
        "",
        f"{'Item':{width}}  Responses  Share right  Discrimination  Rasch",
    ]
    for item in items:
        right, discrimination, rasch = (
            _figure(item[name]) for name in ("difficulty", "discrimination", "rasch_difficulty")
        )
        lines.append(
            f"{item['name']:{width}}  {item['responses']:9}  {right:>11}  {discrimination:>14}  {rasch:>5}"
        )
    findings = [f"{item['name']}: {finding}" for item in items if (finding := _finding(item))]
    if few := sum(item["responses"] < FEWEST_RESPONSES for item in items):
        findings.append(
            f"Items with fewer than {FEWEST_RESPONSES} responses, too few for any finding: {few}."
        )
    return "\n".join([*lines, "", *(findings or ["No item stands out as faulty."])])


def _finding(item: Json) -> str:
    if (better := item["better_key"]) is not None:
        keys = [each for each in item["options"] if each["correct"]]
        rival = next(each for each in item["options"] if each["option"] == better)
        return (
            f"probably miskeyed. Of the strongest third, {rival['by_third'][-1]} chose {better} and "
            f"{sum(key['by_third'][-1] for key in keys)} the key, "
            f"{'|'.join(str(key['option']) for key in keys)}."
        )
    return "strong students do worse on it than weak ones. Check its key." if item["works_backwards"] else ""


def _figure(value: float | None, places: int = 2) -> str:
    return "-" if value is None else f"{value:.{places}f}"
