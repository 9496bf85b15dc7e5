"""Terms that English sentences define."""

import re
from collections.abc import Iterator

_MAX_SENTENCE_CHARS = 600
_SENTENCE_BREAK = re.compile(
    r"(?<!\b[A-Z]\.)(?<!e\.g\.)(?<!i\.e\.)(?:(?<=[.!?])|(?<=[.!?][\"”]))\s+(?=[A-Z])"
)
_WORD = r"[\w\"“*][\w'’^\"”*-]*"
_TERM = rf"{_WORD}(?: {_WORD}){{0,4}}?"
_SHORT_TERM = r"[\w-]+(?: [\w-]+){0,2}?"
_SUBJECT = rf"^(?:(?:An?|The|Each) )?(?P<term>{_TERM})(?P<aside> \([^()]*\))?"
_CALLED = r"(?:called|known as|termed|referred to as)"

_DEFINITIONS = (
    rf"^(?P<back>.{{12,}}?) (?:is|are) {_CALLED} (?:an? |the )?(?P<term>{_TERM})\W*$",
    rf"{_SUBJECT} (?:(?:is|are) defined as|refers? to|means(?! of| that)) (?P<back>.+)",
    rf"{_SUBJECT} (?:is|are|was) (?P<back>(?:an?|the|one of|any|(?:comprised|composed|made up) of) .+)",
    rf"{_SUBJECT} (?P<back>(?:occurs?|happens?) when .+|(?:represents|denotes|consists of) .+)",
    # "... a thin layer called the cortex."
    rf"\b(?P<back>an?(?: [\w-]+){{2,5}}),? {_CALLED} (?:an? |the )?"
    rf"[\"“]?(?P<term>{_SHORT_TERM})(?:[.,;\"”]|$)",
    # "... a ring-shaped reef (an atoll) ..."
    rf"\b(?P<back>an?(?: [\w-]+){{2,3}}) \(an? (?P<term>{_SHORT_TERM})\)",
    # "... until the two sides equilibrate (i.e., nothing more flows)."
    r"\b(?:until(?: \w+){1,3}|is|are|becomes?) (?P<term>[\w-]{4,}) \((?:i\.e\.|that is),? (?P<back>[^()]+)\)",
    # "... is packed into chromosomes: threads that carry the genes."
    r"\b(?:into|as|called) (?P<term>[\w-]+(?: [\w-]+)?): (?P<back>\w+ (?:that|which) [^().]+)",
)
_USES = (
    rf"{_SUBJECT} (?:is|are|(?:can|should) be) (?P<back>(?:used (?:to|for)|determined by) .+)",
    rf"(?:\bcan use|\b[Ww]e use) (?:[\w ]+, (?:like|such as) )?"
    rf"(?:the|an?) (?P<term>{_SHORT_TERM}) (?P<back>to \w+ .+)",
)
_PATTERNS = [re.compile(pattern) for pattern in _DEFINITIONS]
_PATTERNS_WITH_USES = _PATTERNS + [re.compile(pattern) for pattern in _USES]
_NOT_A_TERM = re.compile(
    r"\b(?:it|its|this|that|these|those|there|here|they|their|he|his|she|her|we|our|you|your|my"
    r"|what|which|who|how|why"
    r"|when|where|if|but|also|some|many|most"
    r"|several|all|both|other|another|such|following|is|are|was|not|can|will"
    r"|common|main|important|good|great"
    r"|best|goal|aim|purpose|reason|example|answer|result|problem|idea)\b"
    r"|^(?:in|on|at|for|so|then|one|below|above|today|now)\b|^\W*\w?\W*$"
    r"|^(?:first|second|next|last) (?:set|group|step|part|thing)\b",
    re.IGNORECASE,
)
_OTHER_NAMES = re.compile(r"\b(?:of|an?|the) ((?:[\w-]+ ){1,4})\(([^()]{1,80})\)")


def definitions(text: str, *, with_uses: bool = True) -> Iterator[tuple[str, str]]:
    """Each term and its definition. With `with_uses`, what a thing is used for counts as its definition."""
    previous = ""
    for sentence in _SENTENCE_BREAK.split(text):
        if len(sentence) > _MAX_SENTENCE_CHARS or sentence.endswith(("?", ":")):
            continue
        terms = set()
        for pattern in _PATTERNS_WITH_USES if with_uses else _PATTERNS:
            found = pattern.search(sentence)
            if not found or _NOT_A_TERM.search(found["term"]) or len(found["back"].split()) < 3:
                continue
            term = _full_name(re.sub(r'["“”*]', "", found["term"]), previous)
            if term not in terms:
                terms.add(term)
                back = found["back"].strip()
                back = f"used {back}" if pattern is _PATTERNS_WITH_USES[-1] else back
                yield term + (found.groupdict().get("aside") or ""), back
        previous = sentence


def _full_name(term: str, previous_sentence: str) -> str:
    """The name that the sentence before gave in full, with this term in brackets after it."""
    for name, others in _OTHER_NAMES.findall(previous_sentence):
        if term.lower() in re.split(r",? or |, ", others.lower()):
            return f"{re.split(r'.*(?: of | the )', name)[-1]}({others})"
    return term
