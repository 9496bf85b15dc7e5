"""Changes to an input that keep most of its structure."""

import re
from collections.abc import Sequence
from copy import deepcopy
from random import Random

from lxml import etree

from benchmarks.fuzzing.target import HOLE, Target

PIECE = re.compile(r"</?[\w:]+|&#?\w+;|\w+|\s+|.", re.DOTALL)
ODD_CHARACTERS = [
    *"\0\x0b\x1c\x1f\r\x85\xa0\xad\u0301\u200b\u200d\u202e\u2028\u3000\ufeff\ufffd\ue000\ue001\ue002\ue003\ue011",
    # Digits that are not decimal or not ASCII, and letters that change in length with their case.
    *"²½①٣३Ⅷ〇𝟗İıßŉǅﬁſKΣ水😀",
]
ODD_VALUES = [
    *(
        "",
        " ",
        "0",
        "-1",
        "1",
        "2",
        "0.5",
        "-0",
        "100",
        "101",
        "1/0",
        "0/1",
        "1,5",
        "1,000",
        "nan",
        "inf",
        "true",
    ),
    *("1e99", "1e-99", "1e999", "9" * 12, "9" * 99, "9" * 5000, "0." + "0" * 98 + "1", "*", "%", "²", "٣"),
]


def mutated(target: Target, rng: Random) -> str:
    text = rng.choice(target.seeds)
    if rng.random() < 0.1:
        filling = "".join(rng.choices([*target.tokens, rng.choice(ODD_CHARACTERS)], k=rng.randint(1, 12)))
        return rng.choice(target.frames).replace(HOLE, filling)
    for _ in range(rng.choice((1, 1, 2, 3, 6))):
        root = tree_of(text) if rng.random() < 0.8 else None
        text = _in_text(text, target, rng) if root is None else _in_tree(root, target, rng)
    return text


def tree_of(text: str) -> etree._Element | None:
    try:
        return etree.fromstring(text.encode()) if text.startswith("<") else None
    except etree.XMLSyntaxError:
        return None


def _in_text(text: str, target: Target, rng: Random) -> str:
    pieces = text.splitlines(keepends=True) if rng.random() < 0.2 else PIECE.findall(text)
    start = rng.randint(0, len(pieces))
    end = start + rng.choice((0, 0, 1, 1, 2, 5))
    match rng.randrange(9):
        case 0:
            new = []
        case 1:
            new = pieces[start:end] * rng.choice((2, 3, 30))
        case 2:
            new = rng.sample(pieces[start:end], len(pieces[start:end]))
        case 3:
            new = [rng.choice(ODD_CHARACTERS)]
        case 4:
            numbers = [at for at, piece in enumerate(pieces) if piece.isdigit()] or [start]
            start = rng.choice(numbers)
            end, new = start + 1, [rng.choice(ODD_VALUES)]
        case 5:
            new = _some_of(rng.choice(target.seeds).splitlines(keepends=True), rng)
        case 6 if rng.random() < 0.3:
            end, new = len(pieces), []
        case _:
            new = rng.choices(target.tokens, k=rng.randint(1, 3))
    return "".join([*pieces[:start], *new, *pieces[end:]])


def _some_of(pieces: Sequence[str], rng: Random) -> Sequence[str]:
    start = rng.randrange(len(pieces))
    return pieces[start : start + rng.randint(1, 4)]


def _in_tree(root: etree._Element, target: Target, rng: Random) -> str:
    other = tree_of(rng.choice(target.seeds))
    elements = list(root.iter(etree.Element))
    donor = rng.choice(elements if other is None else list(other.iter(etree.Element)))
    element = rng.choice(elements)
    parent = element.getparent()
    match rng.randrange(9):
        case 0 if parent is not None:
            parent.remove(element)
        case 1 if parent is not None:
            element.addnext(deepcopy(element))
        case 2:
            element[:] = rng.sample(list(element), len(element))
        case 3:
            element.insert(rng.randint(0, len(element)), deepcopy(donor))
        case 4:
            element.tag = donor.tag
        case 5 | 6 if holders := [each for each in elements if each.attrib]:
            element = rng.choice(holders)
            name = rng.choice(element.keys())
            usual = [each.get(name) for each in holders if name in each.attrib]
            value = rng.choice(rng.choice((ODD_VALUES, usual, donor.values() or [None])))
            element.attrib.pop(name) if value is None else element.set(name, value)
        case _:
            element = rng.choice([each for each in elements if (each.text or "").strip()] or elements)
            text = rng.choice((rng.choice(ODD_VALUES), _in_text(element.text or "", target, rng)))
            element.text = re.sub(r"[\x00-\x08\x0b-\x1f]", "", text)
    return etree.tostring(root, encoding="unicode")
