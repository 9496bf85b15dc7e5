"""What two copies of one question share, wherever they were filed and however their options were shuffled."""

import json
from hashlib import sha256

from quizzes.kinds.values import Json

_FILING = {"source", "topic", "concept", "calculation", "given", "others"}


def fingerprint(content: Json) -> str:
    return sha256(_text(content).encode(errors="replace")).hexdigest()[:32]


def _text(content: Json) -> str:
    essence = {name: value for name, value in content.items() if value and name not in _FILING}
    for name in essence.keys() & {"options", "pairs"}:
        essence[name] = sorted(map(_text, essence[name]))
    return json.dumps(essence, sort_keys=True)
