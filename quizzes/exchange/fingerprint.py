"""What two copies of one question share, wherever they were filed and however their options were shuffled."""

import json
from hashlib import sha256

from quizzes.kinds.values import Json

_ENCODER = json.JSONEncoder(sort_keys=True)
_FILING = {"source", "topic", "concept", "calculation", "given", "others"}


def fingerprint(essence: str) -> str:
    return sha256(essence.encode(errors="replace")).hexdigest()[:32]


def essence_of(content: Json) -> str:
    essence = {name: value for name, value in content.items() if value and name not in _FILING}
    for name in essence.keys() & {"options", "pairs"}:
        essence[name] = sorted(map(essence_of, essence[name]))
    return _ENCODER.encode(essence)
