"""Question banks. What is read must also be stored, shown, marked and exported."""

import json
from collections.abc import Callable
from html import escape
from zlib import crc32

from benchmarks.fuzzing.target import Target, tokens
from benchmarks.fuzzing.targets.documents import HTML, PAGE
from benchmarks.fuzzing.targets.notes import MARKDOWN
from benchmarks.fuzzing.targets.typed import QUESTIONS, answer_in_every_way
from quizzes.exchange import FORMATS
from quizzes.exchange.bank import UnreadableBank
from quizzes.exchange.outlet import write_bank
from quizzes.exchange.reading import read_bank
from quizzes.kinds import from_json
from tests.support.banks import GIFT, answer, moodle
from tests.support.documents import unzipped, zipped

_EMBEDDED = "{1:SA: {2:NM: {:MC: {1:MR: = ~ # } { %50% %-50% : .. * \\ &amp; № =a№ ~a№ 9 . e"
_XML = '< > </ /> & &amp; &lt; &#10; <![CDATA[ ]]> <!-- <? " <item> <question> </question>'
_CALCULATED = moodle(
    "calculated",
    "Add {a} to {=pow({b}, 2) * pi()}.",
    answer("{a} + log({b})", 100, "<tolerance>0.01</tolerance><tolerancetype>1</tolerancetype>")
    + "".join(
        f"<dataset_definition><name><text>{name}</text></name><dataset_item><value>2</value></dataset_item>"
        "<dataset_item><value>3.5</value></dataset_item></dataset_definition>"
        for name in "ab"
    ),
)
_MISSING_WORDS = moodle(
    "gapselect",
    "Ice is [[1]] and steam is [[2]].",
    "".join(f"<selectoption><text>{word}</text><group>1</group></selectoption>" for word in ("cold", "hot")),
)
_CANVAS_CALCULATED = (
    '<questestinterop><section><item title="Sum"><presentation><material><mattext>Add [a] to 2.</mattext>'
    '</material><response_str ident="r"><render_fib fibtype="Decimal"/></response_str></presentation>'
    "<itemproc_extension><calculated><answer_tolerance>1%</answer_tolerance><var_sets><var_set>"
    '<var name="a">3</var><answer>5</answer></var_set></var_sets></calculated></itemproc_extension></item>'
    "</section></questestinterop>"
)
_GAP_MATCH = (
    '<assessmentItem><responseDeclaration identifier="R" cardinality="multiple" baseType="directedPair">'
    '<mapping defaultValue="0" upperBound="2"><mapEntry mapKey="a g" mappedValue="1"/><mapEntry mapKey="b h" '
    'mappedValue="1"/></mapping></responseDeclaration><itemBody><gapMatchInteraction responseIdentifier="R">'
    '<gapText identifier="a">cold</gapText><gapText identifier="b">hot</gapText>'
    '<p>Ice is <gap identifier="g"/>, '
    'steam <gap identifier="h"/>.</p></gapMatchInteraction></itemBody><responseProcessing><setOutcomeValue '
    'identifier="SCORE"><mapResponse identifier="R"/></setOutcomeValue><setOutcomeValue identifier="SCORE">'
    '<product><variable identifier="SCORE"/><variable identifier="SCORE"/></product></setOutcomeValue>'
    "</responseProcessing></assessmentItem>"
)


def _used(data: bytes) -> None:
    bank = read_bank(data, "bank")
    json.dumps([str(remark) for remark in bank.remarks], ensure_ascii=False).encode()
    # A long text is for finding how the reader's time grows.
    questions = [each.question for each in bank.questions[:3] if len(each.question.stem) < 1000]
    for question in questions:
        stored = from_json(json.loads(json.dumps(question.to_json(), ensure_ascii=False).encode()))
        answer_in_every_way(stored, "1")
    formats = [name for name in FORMATS if name != "anki"]
    write_bank(formats[crc32(data[:400]) % len(formats)], questions, bank.pictures.get)


def _target(
    seeds: list[str], own: str, frames: list[str], pack: Callable[[str], bytes] = str.encode
) -> Target:
    return Target(lambda text: _used(pack(text)), (UnreadableBank,), seeds, tokens(own), frames)


def _written(name: str) -> list[bytes]:
    banks = (write_bank(name, [question], {}.get) for question in QUESTIONS)
    return [bank.content for bank in banks if bank.count]


def _members(name: str, root: bytes) -> list[str]:
    return [each.decode() for bank in _written(name) for each in unzipped(bank).values() if root in each]


def gift() -> Target:
    seeds = [GIFT, *(each.decode() for each in _written("gift"))]
    own = (
        f"{_EMBEDDED} {MARKDOWN} :: -> #### // $CATEGORY: [html] [markdown] T ⏎⏎ \\n {{T}} {{=a}} <b> </b> /"
    )
    frames = [
        "§{T}",
        "Why? {§}",
        "Why? {=a ~§}",
        "::§",
        "Why? {#§}",
        "[markdown]§{T}",
        "a {1:SA:=§}",
        "$CATEGORY: §\n\na{T}",
    ]
    return _target(seeds, own, frames)


def aiken() -> Target:
    seed = (
        "Rocks\n\n1. Which is dark?\nA) Basalt\nB) Chalk\nANSWER: A\n\n"
        "Which are pale?\na. Chalk\nb. Salt\nAns: A, B\n"
    )
    frames = ["§\nA) a\nB) b\nANSWER: A", "Why?\nA) §x\nB) b\nANSWER: A", "Why?\nA) a\nB) b\nANSWER: §x"]
    return _target([seed], f"A B A) B. (c) ANSWER: AND , ; ⏎⏎ {MARKDOWN}", frames)


def moodle_xml() -> Target:
    seeds = [
        *(each.decode() for each in _written("moodle-xml")),
        f"<quiz>{_CALCULATED}{_MISSING_WORDS}</quiz>",
    ]
    frames = [
        "<quiz>§</quiz>",
        f"<quiz>{moodle('cloze', 'a {1:SA:=b}§')}</quiz>",
        f"<quiz>{moodle('shortanswer', 'Why?', answer('§', 100))}</quiz>",
        *(f"<quiz>{_CALCULATED.replace(part, '§')}</quiz>" for part in ("Add", "log({b})")),
        f"<quiz>{_MISSING_WORDS.replace('Ice', '§')}</quiz>",
    ]
    return _target(seeds, f"{_EMBEDDED} {_XML} {{a}} {{= pow( ( ) , + [[1]] [[", frames)


def bank_html() -> Target:
    def pack(text: str) -> bytes:
        stem = f'<questiontext format="html"><text>{escape(text)}</text></questiontext>'
        return f'<quiz><question type="essay">{stem}</question></quiz>'.encode()

    return _target([PAGE], f"{HTML} {MARKDOWN}", ["§", "<div>§x", "<table><tr><td>§", "<p>\\(§\\)"], pack)


def qti12() -> Target:
    seeds = [*_members("qti12", b"<questestinterop"), _CANVAS_CALCULATED]
    frames = [_CANVAS_CALCULATED.replace(part, "§") for part in ("Add", "1%", "<render_fib ")]
    return _target(seeds, f"{_XML} [a] [ ] * . % 9 _", frames)


def qti21() -> Target:
    [bank] = [unzipped(each) for each in _written("qti21")[:1]]
    [test] = [name for name, content in bank.items() if b"<assessmentTest" in content]

    def pack(text: str) -> bytes:
        return zipped(bank | {test: text}) if "<assessmentTest" in text else text.encode()

    seeds = [*_members("qti21", b"<assessmentItem "), _GAP_MATCH, bank[test].decode()]
    frames = [_GAP_MATCH.replace(part, "§") for part in ("Ice", "cold", "a g")]
    return _target(seeds, f"{_XML} .* [aA] * \\ 9 <p> </p>", frames, pack)
