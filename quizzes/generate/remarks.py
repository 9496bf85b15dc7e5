"""Lines that say something about a term without saying what it is."""

import re

_REMARK = re.compile(
    # What the writer could do, or what is lacking.
    r"(?:we|i) (?:can|could|might|may|will|would)\b|there(?:['’]s| is| are) no\b|(?:does|do) not\b(?!.* but )"
    # Its value in one case, or the range of its values.
    r"|(?:\d+|zero|high|low)(?:e?r|est)? (?:with|when|if)\b"
    r"|(?:values?|ranges?|varies|lies|always) (?:\w+ )?(?:between|from) [-−\d]"
    # A comparison with something unnamed, or praise.
    r"|(?:an? )?(?:more|less) \w+(?: \w+)?$|(?:the )?\w+ of choice\b|easy to\b"
    r"|(?:discussed|seen|mentioned) in\b"
    # A sentence whose subject is something else: a symbol, a quoted name, a trend.
    r"|(?-i:[b-z]) (?:is|are)\b|[\"“][^\"”]+[\"”] (?:\w+ )?(?:is|was|were|could|had)\b"
    r"|as \w+ (?:increases|decreases|grows|rises|falls)\b"
    # It only sets the scene, or speaks of the notes themselves.
    r"|(?:let|suppose|assume) .{1,80}\b(?:be|is|are)\b|here (?:is|are)\b|we (?:have|note)\b"
    r"|there are (?:two|three|four|five|several|many|\d+)\b|this (?:section|chapter|slide|page)\b"
    r"|(?:with|for each|in) [^,]{1,60}, (?:we|most) |the value is (?:between|from) |determined by "
    # A change to the card before it.
    r"|\w+, (?:plus|except) "
    # It spells the term out, files it under a heading, or carries on from an earlier sentence.
    r"|(?:stands|short|an? (?:abbreviation|acronym)) (?:for|of)\b|an? (?:part|branch) of(?: \S+){1,2}$"
    r"|an? \w+ (?:topic|subject)(?:$| and )|the (?:main )?difference (?:lies|is)\b"
    r"|(?-i:[A-Z]{2,}=[a-z]+ )"
    r"|in this case\b|not all\b|whatever\b|that (?:an?|the) |(?-i:[a-z]+), (?:basically|[a-z]+s the) "
    r"|\w+ means\b|.{1,80} is different from\b|an? (?:more|less) \w+,"
    # A use or effect in so few words that many things have it.
    r"|(?:used to|represents)(?: \S+){1,5}$|helps with\b|.{1,40} a (?:little )?bit$"
    # It asks, tells what once happened, or lays a duty on something else.
    r"|.*\?$|(?:\w{4,}ed|got) (?:an?|the|better) |"
    r"these \w+ are |(?!(?:an?|the) )(?:[\w-]+ ){2,4}(?<!that )(?<!which )must "
    # An opinion, or where to read more.
    r"|.*\b(?:an interesting|several meanings|broad topic)\b|"
    # That it came to be.
    r"(?:\w+ ){1,2}(?:was|were) \w+ed$",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"(?:if|unless) ", re.IGNORECASE)
_STATES_A_RULE = re.compile(
    r"\b(?:law|rule|principle|theorem|lemma|axiom|postulate|property|test|criterion)\b", re.IGNORECASE
)


def is_remark(line: str, term: str) -> bool:
    # "If ..., then ..." is the very wording of a law.
    return bool(_REMARK.match(line) or (_CONDITION.match(line) and not _STATES_A_RULE.search(term)))
