"""Unicode's normal forms, in linear time."""

import re
import unicodedata
from typing import Literal

# Every combining mark is in this class, and so are the two half-width letters that become one.
_RUN_OF_MARKS = re.compile(r"((?:[^\x00-\u02ff\w]|[\uff9e\uff9f]){30})")


def normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """`unicodedata` sorts a run of marks in quadratic time, so one longer than any script needs is cut up."""
    if unicodedata.is_normalized(form, text):
        return text
    return "".join(unicodedata.normalize(form, piece) for piece in _RUN_OF_MARKS.split(text))
