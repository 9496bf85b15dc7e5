import json
from collections.abc import Iterable, Iterator

from quizzes.kinds import Content


def write(questions: Iterable[Content]) -> Iterator[str]:
    return (json.dumps(question.to_json(), ensure_ascii=False) + "\n" for question in questions)
