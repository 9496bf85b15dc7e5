"""Questions written out in each format."""

from collections.abc import Callable, Iterable, Iterator

from quizzes.exchange import json_lines, text
from quizzes.kinds import Content

WRITERS: dict[str, Callable[[Iterable[Content]], Iterator[str]]] = {
    "text": text.write,
    "json": json_lines.write,
}
