"""The path of a category: levels between slashes, in which a slash is doubled."""

import re
from collections.abc import Iterable


def levels_of(path: str) -> list[str]:
    levels = [level.replace("//", "/").strip() for level in re.split(r"(?<!/)/(?!/)", path.strip())]
    if re.fullmatch(r"\$\w+\$", levels[0]):
        del levels[0]
    if levels[:1] == ["top"]:
        del levels[0]
    # Moodle makes this one for each course.
    return levels[1:] if len(levels) > 1 and levels[0].startswith("Default for ") else levels


def path_of(levels: Iterable[str]) -> str:
    names = (" ".join(level.split()).strip("/ ").replace("/", "//") for level in levels)
    return "/".join(["$course$", "top", *filter(None, names)])
